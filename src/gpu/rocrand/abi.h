// The C interface to rocRAND's orders. ../abi.h gives the conventions.
#pragma once

#include "../../common/rocrand/call.h"
#include "../abi.h"

// Queues the seeding of place->states.
RR_EXPORT int rr_gpu_rocrand_start(int device, void* stream, const rocrand_np::roc::Place* place);

// Queues a call of at least one value, and moves the place past it.
RR_EXPORT int rr_gpu_rocrand_fill(int device, void* stream, rocrand_np::roc::Place* place,
                                  const rocrand_np::roc::Call* call);

RR_EXPORT int rr_gpu_rocrand_points(int device, void* stream, const rocrand_np::Points* points,
                                    const rocrand_np::roc::Call* call);
