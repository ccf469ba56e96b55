// Random numbers inside your own kernels, or in plain C++. Include this header alone.
#pragma once

#include "kernel/rng.h"
#include "kernel/sobol_state.h"
