// Finding 0, 0: on the switches where there are any, and otherwise by dead reckoning.
#pragma once
#include "units.h"

namespace homing {

bool homed();

// The command HOME.
Error home();

}  // namespace homing
