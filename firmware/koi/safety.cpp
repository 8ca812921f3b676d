#include "safety.h"

#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <avr/wdt.h>

#include "coil.h"
#include "lines.h"
#include "profile.h"
#include "stepper.h"

namespace safety {
namespace {

constexpr uint8_t tickMS = 8;
// Five missed heartbeats: a busy host is forgiven, and a dead one stops the machine well within a second.
constexpr uint16_t silenceMS = 500;
constexpr uint8_t silenceTicks = (silenceMS + tickMS - 1) / tickMS;

volatile Latch cause;
volatile bool busy, woken;
// Only interrupt handlers touch these.
bool armed;
uint8_t silentTicks;
uint16_t coilTicks;

inline void tick() {
  if (silentTicks < silenceTicks) silentTicks++;
  if (armed && silentTicks == silenceTicks && (busy || coil::on())) trip(watchdog);

  coilTicks = coil::on() ? coilTicks + 1 : 0;
  if (coilTicks > coilLimitMS / tickMS) trip(coilLimit);
}

}  // namespace

void begin() {
  // The chip's own watchdog resets it if main hangs. The Uno's bootloader, Optiboot, switches it off and
  // starts the sketch at once after such a reset, so there is no boot loop.
  MCUSR = 0;
  wdt_enable(WDTO_250MS);

  pin::output(profile::led, false);
  set_sleep_mode(SLEEP_MODE_IDLE);
  sleep_enable();

  // Timer 0 counts at a 1024th of the clock, and clears on a match.
  TCCR0A = _BV(WGM01);
  TCCR0B = _BV(CS02) | _BV(CS00);
  OCR0A = F_CPU / 1024 * tickMS / 1000 - 1;
  TIMSK0 = _BV(OCIE0A);
}

Latch latch() { return cause; }

void release() { cause = released; }

void setBusy(bool now) {
  wdt_reset();
  busy = now;
  pin::write(profile::led, now);
}

void rest() {
  wdt_reset();
  cli();
  if (!woken) {
    // The instruction after sei always runs, so no interrupt can slip in before the sleep.
    sei();
    sleep_cpu();
  }
  sei();
  woken = false;
}

void trip(Latch why) {
  stepper::stop();
  coil::off();
  if (cause == released) cause = why;
  lines::drop();
}

void heartbeat() {
  armed = true;
  silentTicks = 0;
}

void lineEnded() { silentTicks = 0; }

void wake() { woken = true; }

}  // namespace safety

ISR(TIMER0_COMPA_vect) {
  safety::tick();
  safety::wake();
}
