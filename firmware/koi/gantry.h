// The CoreXY mechanism: from millimetres to the two motors' steps, and back.
#pragma once
#include "units.h"

namespace gantry {

// position can lie half a step off the grid of X and Y, after a stop or a brake.
Point position();

// nearestStep is the position on that grid, toward 0, 0.
Point nearestStep();

bool inside(Point p, Point least, Point most);
Error checkReach(Point p);

// start sets off for a point, whether or not it is in reach.
void start(Point to, MicronsPerSecond feed);

// travel returns at rest, and says whether the carriage arrived. If it may brake, the current line's brake byte cuts it short.
bool travel(Point to, MicronsPerSecond feed, bool mayBrake);

// cruiseMS is how long a leg would take without its ramps.
uint32_t cruiseMS(Point from, Point to, MicronsPerSecond feed);

}  // namespace gantry
