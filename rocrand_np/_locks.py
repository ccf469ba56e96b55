"""Locks that a forked child can take, though another thread of its parent held them."""

import os
from threading import RLock
from typing import Any
from weakref import WeakSet

_locks: WeakSet[Any] = WeakSet()


def new_lock() -> RLock:
    lock = RLock()
    _locks.add(lock)
    return lock


def _release_orphans() -> None:
    for lock in _locks:
        if not lock._is_owned():  # the threading module does the same for its own
            lock._at_fork_reinit()


os.register_at_fork(after_in_child=_release_orphans)
