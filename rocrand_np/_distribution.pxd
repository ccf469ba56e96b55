cimport numpy as cnp

from ._core cimport DistributionInfo, Fill


cdef class Distribution:
    cdef readonly str name
    cdef dict entries  # the list's index for each dtype's number
    cdef cnp.dtype default
    cdef const DistributionInfo* info  # of the first entry, for what they all share
    cdef tuple latest  # scalar parameters, and the table that stands for them
    cdef int describe(self, Fill* request, cnp.dtype kind) except -1

cdef int obey(Fill* request, int broken) except -1
