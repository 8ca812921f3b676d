#include "stepper.h"

#include <math.h>
#include <util/atomic.h>
#include <util/delay.h>

#include "profile.h"
#include "safety.h"
#include "settings.h"

namespace stepper {
namespace {

// Timer 2 counts at a 256th of the clock.
constexpr uint8_t countUS = 16;
constexpr uint8_t timerOn = _BV(CS22) | _BV(CS21);
// A wait too long for its eight bits goes in parts that never leave a sliver, which the timer could overrun.
constexpr uint16_t longestWaitUS = 256 * countUS, partUS = 224 * countUS;

// A DRV8825, the slowest of the usual drivers, needs 1.9 us.
constexpr double pulseUS = 2.5;

// A ramp runs from a quarter of the feed to all of it in 56 ms. The two of a leg then cost 42 ms, and planning
// them up to 6 more: less than the 60 ms that the stock firmware rests after one.
constexpr float startShare = 0.25;
constexpr float rampSeconds = 0.056;
constexpr uint8_t rampStepsAt(MicronsPerSecond feed) {
  return feed * (rampSeconds * (1 + startShare) / 2 * profile::stepsPerMM / one) + 0.001f;
}

struct Motor {
  uint16_t steps;
  // Bresenham's remainder: the motor steps when this runs out.
  uint16_t credit;
  int8_t direction;
  int32_t position;
};

// The interrupt owns all this while the timer runs.
Motor first, second;
uint16_t length, done, left;
uint32_t waitUS;
uint32_t intervalUS;
uint8_t rampSteps;
uint16_t rampUS[rampStepsAt(settings::fastest)];
MicronsPerSecond rampFeed;

// planRamp tabulates the waits before the first steps. At a steady acceleration, the square of the speed grows evenly with distance.
void planRamp(MicronsPerSecond feed) {
  if (feed == rampFeed) return;
  rampFeed = feed;
  intervalUS = cruiseUS(feed);
  rampSteps = rampStepsAt(feed);
  if (rampSteps == 0) return;
  const float cruise = intervalUS, gain = (1 - startShare * startShare) / rampSteps;
  float squared = startShare * startShare + gain / 2;
  for (uint8_t i = 0; i < rampSteps; i++, squared += gain) rampUS[i] = cruise / sqrt(squared);
}

INLINE uint32_t nextIntervalUS() {
  const uint16_t fromEnd = done < left ? done : left - 1;
  return fromEnd < rampSteps ? rampUS[fromEnd] : intervalUS;
}

// What is left below one count stays in waitUS for the next step, so the mean speed is exact.
INLINE void schedule() {
  const uint16_t counts = (waitUS > longestWaitUS ? partUS : uint16_t(waitUS)) / countUS;
  waitUS -= counts * countUS;
  OCR2A = counts - 1;
}

INLINE bool advance(Motor &motor) {
  if (motor.credit >= motor.steps) {
    motor.credit -= motor.steps;
    return false;
  }
  motor.credit += length - motor.steps;
  motor.position += motor.direction;
  return true;
}

INLINE void step() {
  if (advance(first)) pin::write(profile::step1, true);
  if (advance(second)) pin::write(profile::step2, true);
  _delay_us(pulseUS);
  pin::write(profile::step1, false);
  pin::write(profile::step2, false);
  done++;
  left--;
}

INLINE void onTimer() {
  if (waitUS < countUS) {
    step();
    if (left == 0) return stop();
    waitUS += nextIntervalUS();
  }
  schedule();
}

void aim(Motor &motor, int32_t by) {
  motor.steps = magnitude(by);
  motor.credit = length / 2;
  motor.direction = by < 0 ? -1 : 1;
}

void run(uint32_t firstWaitUS) {
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    if (safety::latch() == safety::released) {
      done = 0;
      left = length;
      waitUS = firstWaitUS;
      TCNT2 = 0;
      schedule();
      TIFR2 = _BV(OCF2A);
      TIMSK2 = _BV(OCIE2A);
      TCCR2B = timerOn;
    }
  }
}

}  // namespace

void begin() {
  pin::output(profile::step1, false);
  pin::output(profile::step2, false);
  pin::output(profile::direction1, false);
  pin::output(profile::direction2, false);
  // Without switches the position is where the carriage stands now, so the motors must hold it.
  pin::output(profile::disable, profile::hasSwitches);
  TCCR2A = _BV(WGM21);
}

void enable() { pin::write(profile::disable, false); }

Steps position() {
  Steps now = {0, 0};
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) { now = {first.position, second.position}; }
  return now;
}

void zero() { first.position = second.position = 0; }

void start(Steps by, MicronsPerSecond feed) {
  length = magnitude(by.first) > magnitude(by.second) ? magnitude(by.first) : magnitude(by.second);
  if (length == 0) return;
  aim(first, by.first);
  aim(second, by.second);
  // The wait before the first step is the drivers' set-up time for these.
  pin::write(profile::direction1, by.first > 0);
  pin::write(profile::direction2, by.second > 0);
  planRamp(feed);
  run(rampSteps > 0 ? rampUS[0] : intervalUS);
}

bool busy() { return TIMSK2 != 0; }

void brake() {
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    // One more than the ramp, for the step whose wait has begun.
    const uint16_t toRest = (done < rampSteps ? done : rampSteps) + 1;
    if (left > toRest) left = toRest;
  }
}

void stop() {
  // Masking the interrupt also disarms a match that is already pending.
  TIMSK2 = 0;
  TCCR2B = 0;
}

// A pause is a line of one step that neither motor takes.
void pause(uint16_t ms) {
  if (ms == 0) return;
  length = 1;
  aim(first, 0);
  aim(second, 0);
  run(ms * 1000UL);
  while (busy()) safety::rest();
}

uint32_t cruiseUS(MicronsPerSecond feed) { return 1000000UL * one / (feed * profile::stepsPerMM); }

}  // namespace stepper

ISR(TIMER2_COMPA_vect) {
  // The chip never takes a masked interrupt, but simavr can if it was already pending.
  if (stepper::busy()) stepper::onTimer();
  safety::wake();
}
