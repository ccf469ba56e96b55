// Every distribution. distributions/distribution.h describes their members.
#pragma once

#include "distributions/basic.h"
#include "distributions/closed_form.h"
#include "distributions/counts.h"
#include "distributions/discrete.h"
#include "distributions/gamma.h"
#include "distributions/integers.h"
#include "distributions/long_tails.h"
#include "distributions/others.h"
#include "distributions/rows.h"
