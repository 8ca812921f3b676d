#include "coil.h"

#include <util/atomic.h>

#include "profile.h"
#include "safety.h"

namespace coil {
namespace {

// Phase-correct PWM at 490 Hz, as analogWrite gives the stock firmware. A duty of 255 is steadily high.
constexpr uint8_t pwm = _BV(WGM10);

}  // namespace

void begin() {
  // A pin that the timer does not drive falls back to this level, and with both low the bridge coasts.
  pin::output(profile::attract, false);
  pin::output(profile::repel, false);
  off();
  TCCR1B = _BV(CS11) | _BV(CS10);
}

void drive(Polarity polarity, uint8_t duty) {
  if (duty == 0) return off();
  if (duty >= profile::fullDuty) duty = profile::fullDuty;
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    if (safety::latch() == safety::released) {
      (polarity == attract ? OCR1A : OCR1B) = duty;
      TCCR1A = pwm | (polarity == attract ? _BV(COM1A1) : _BV(COM1B1));
    }
  }
}

void off() { TCCR1A = pwm; }

bool on() { return TCCR1A != pwm; }

}  // namespace coil
