#include "path.h"

#include <avr/pgmspace.h>

#include "coil.h"
#include "gantry.h"
#include "profile.h"
#include "reply.h"
#include "safety.h"
#include "settings.h"
#include "stepper.h"
#include "words.h"

namespace path {
namespace {

using settings::tuning;

// The coil's current dies away in this time, so that the kick acts on the core alone.
constexpr uint8_t beforeKickMS = 30;
// More than a leg's ramps take.
constexpr uint8_t legAllowanceMS = 60;

// Several times the turns of any route across the board.
constexpr uint8_t capacity = 32;
Leg queue[capacity];
uint8_t queued;

bool carries(const Leg &leg) { return leg.power != empty; }

Error check(const Leg *legs, uint8_t count) {
  for (uint8_t i = 0; i < count; i++) {
    if (Error error = gantry::checkReach(legs[i].to)) return error;
  }
  Point from = gantry::position();
  uint32_t heldMS = 0;
  for (uint8_t i = 0; i < count; from = legs[i++].to) {
    heldMS = carries(legs[i]) ? heldMS + gantry::cruiseMS(from, legs[i].to, legs[i].feed) + legAllowanceMS : 0;
    if (tuning.gripMS + heldMS > safety::coilLimitMS) return PSTR("too slow");
  }
  return nullptr;
}

void hold(uint8_t percent) { coil::drive(tuning.hold, profile::fullDuty * percent / 100); }

void grip() {
  hold(100);
  stepper::pause(tuning.gripMS);
}

void setDown() {
  coil::off();
  stepper::pause(beforeKickMS);
  if (tuning.kickMS > 0) {
    coil::drive(tuning.hold == coil::attract ? coil::repel : coil::attract, tuning.kickDuty);
    stepper::pause(tuning.kickMS);
    coil::off();
  }
  stepper::pause(tuning.settleMS);
}

}  // namespace

Error follow(const Leg *legs, uint8_t count) {
  if (Error error = check(legs, count)) return error;
  bool mayBrake = true;
  for (uint8_t i = 0; i < count; i++) mayBrake &= !carries(legs[i]);

  coil::off();
  for (uint8_t i = 0; i < count; i++) {
    const Leg &leg = legs[i];
    if (carries(leg)) {
      if (i == 0 || !carries(legs[i - 1])) grip();
      hold(leg.power);
    }
    if (!gantry::travel(leg.to, leg.feed, mayBrake)) {
      reply::begin(PSTR("OK BRAKED"));
      break;
    }
    if (carries(leg) && (i + 1 == count || !carries(legs[i + 1]))) setDown();
  }
  return nullptr;
}

void clear() { queued = 0; }

Error leg() {
  const Error usage = PSTR("usage LEG <x> <y> <feed> [power]");
  Leg leg;
  if (!words::point(leg.to) || !words::number(leg.feed)) return usage;
  const bool carrying = words::more();
  int32_t power = 0;
  if (carrying && (!words::whole(power) || words::more())) return usage;
  if (Error error = settings::checkFeed(leg.feed)) return error;
  if (power < 0 || power > 100) return PSTR("power 0-100");
  if (Error error = gantry::checkReach(leg.to)) return error;
  if (queued == capacity) return PSTR("path full");
  leg.power = carrying ? power : empty;
  queue[queued++] = leg;
  reply::whole(queued);
  return nullptr;
}

Error run() {
  int32_t count;
  if (!words::whole(count) || words::more()) return PSTR("usage RUN <legs>");
  if (count != queued || count == 0) return PSTR("path count");
  clear();
  if (Error error = follow(queue, count)) return error;
  reply::point(gantry::position());
  return nullptr;
}

}  // namespace path
