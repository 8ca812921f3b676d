// The commands of r9 that move the carriage, and their routes.
#pragma once
#include "units.h"

namespace moves {

Error move();
Error knight();
Error bury();
Error goTo();
Error mm();
Error jog();

}  // namespace moves
