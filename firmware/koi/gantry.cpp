#include "gantry.h"

#include <avr/pgmspace.h>

#include "lines.h"
#include "profile.h"
#include "safety.h"
#include "settings.h"
#include "stepper.h"

namespace gantry {
namespace {

constexpr Microns step = one / profile::stepsPerMM;

int32_t steps(Microns length) { return divideRounding(length, step); }

stepper::Steps stepsTo(Point p) {
  const int32_t x = steps(p.x), y = steps(p.y) * profile::ySign;
  const stepper::Steps now = stepper::position();
  return {x + y - now.first, x - y - now.second};
}

bool at(Point p) {
  const stepper::Steps by = stepsTo(p);
  return by.first == 0 && by.second == 0;
}

bool between(Microns n, Microns least, Microns most) { return steps(n) >= steps(least) && steps(n) <= steps(most); }

}  // namespace

Point position() {
  const stepper::Steps now = stepper::position();
  return {(now.first + now.second) * (step / 2), (now.first - now.second) * (step / 2) * profile::ySign};
}

Point nearestStep() {
  const Point p = position();
  return {p.x - p.x % step, p.y - p.y % step};
}

bool inside(Point p, Point least, Point most) { return between(p.x, least.x, most.x) && between(p.y, least.y, most.y); }

Error checkReach(Point p) { return inside(p, settings::geometry.least, settings::geometry.most) ? nullptr : PSTR("out of range"); }

void start(Point to, MicronsPerSecond feed) { stepper::start(stepsTo(to), feed); }

bool travel(Point to, MicronsPerSecond feed, bool mayBrake) {
  const lines::Line &line = lines::current();
  if (!(mayBrake && line.braked)) start(to, feed);
  while (stepper::busy()) {
    if (mayBrake && line.braked) stepper::brake();
    safety::rest();
  }
  return at(to);
}

uint32_t cruiseMS(Point from, Point to, MicronsPerSecond feed) {
  const uint32_t length = magnitude(steps(to.x) - steps(from.x)) + magnitude(steps(to.y) - steps(from.y));
  return length * stepper::cruiseUS(feed) / 1000;
}

}  // namespace gantry
