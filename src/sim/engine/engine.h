// The engine's door for tests; all else goes through sim/sim.h.
#pragma once

#include "sim/engine/samples.h"
#include "sim/sim.h"

// Has an engine run from now on by a plan made from these samples, whatever they hold. Takes them.
// False if its code does not compile.
bool engine_plan_from(sim *s, samples *taken);
