// The motors, the coil and the switches, as the pins show them. The wiring is written out here
// apart from the firmware's profiles, so that a mistake in those shows.
#include "sim.h"

#include <inttypes.h>
#include <string.h>

// The ATmega328P's registers, by their addresses in memory.
enum { DDRB = 0x24, PORTB, PINC, DDRC, PORTC, PIND, DDRD, PORTD, TCCR1A = 0x80, TCCR1B, OCR1A = 0x88, OCR1B = 0x8a };
enum { COM1A1 = 0x80, COM1B1 = 0x20, CLOCK_SELECT = 7 };
enum { ATTRACT = 9, REPEL = 10, LED = 13, SWITCH_X = 1, SWITCH_Y = 2 };

static const struct wiring {
  int step[2], direction[2], disable, steps_per_mm, y_sign;
} wirings[] = {{{2, 3}, {5, 6}, 8, 10, 1}, {{2, 7}, {4, 8}, 12, 20, -1}}, *wiring;

static struct motor {
  bool step, direction;
  uint64_t rose, turned;
  long steps, pulses;
} motors[2];

static double start_x, start_y;
static int duty;
static moment last_step, coil_off;
static uint64_t shortest_pulse, shortest_setup;
static FILE *trace;

// The Uno's D0 to D13 are port D and then port B.
static bool is_output(int pin) { return (avr->data[DDRD] | avr->data[DDRB] << 8) >> pin & 1; }
static bool high(int pin) { return is_output(pin) && (avr->data[PORTD] | avr->data[PORTB] << 8) >> pin & 1; }
static bool enabled(void) { return is_output(wiring->disable) && !high(wiring->disable); }

static double x_mm(void) { return start_x + (motors[0].steps + motors[1].steps) / (2.0 * wiring->steps_per_mm); }
static double y_mm(void) { return start_y + (motors[0].steps - motors[1].steps) * wiring->y_sign / (2.0 * wiring->steps_per_mm); }

static int pin_duty(int pin, int connect, int compare) {
  if (!is_output(pin)) return 0;
  if (!(avr->data[TCCR1A] & connect)) return high(pin) ? 255 : 0;
  return avr->data[TCCR1B] & CLOCK_SELECT ? avr->data[compare] : 0;
}

static void keep_least(uint64_t *least, uint64_t cycles) {
  if (*least == 0 || cycles < *least) *least = cycles ? cycles : 1;
}

// watch_motor reports whether a pulse has ended.
static bool watch_motor(int i) {
  struct motor *m = &motors[i];
  bool step = high(wiring->step[i]), direction = high(wiring->direction[i]), was = m->step;
  if (direction != m->direction) m->turned = avr->cycle;
  m->step = step;
  m->direction = direction;
  if (step && !was) {
    m->rose = avr->cycle;
    m->pulses++;
    if (enabled()) m->steps += direction ? 1 : -1;
    keep_least(&shortest_setup, avr->cycle - m->turned);
    last_step = now();
  }
  if (was && !step) keep_least(&shortest_pulse, avr->cycle - m->rose);
  return was && !step;
}

static bool watch_coil(void) {
  int was = duty;
  duty = pin_duty(ATTRACT, COM1A1, OCR1A) - pin_duty(REPEL, COM1B1, OCR1B);
  if (was && !duty) coil_off = now();
  return duty != was;
}

// An open switch reads high only if its pull-up is on.
static void close_switches(void) {
  const double rounding = 1e-6;
  avr->data[PINC] = avr->data[PORTC] & ~((x_mm() >= -rounding ? SWITCH_X : 0) | (y_mm() <= rounding ? SWITCH_Y : 0));
}

void rig_begin(char build, double x, double y, FILE *to) {
  wiring = &wirings[build - 'A'];
  start_x = x;
  start_y = y;
  trace = to;
  // simavr does not make phase-correct PWM, so Timer 1 is left as plain memory and the duty read from it.
  const int timer[] = {TCCR1A, TCCR1B, OCR1A, OCR1B};
  for (int i = 0; i < 4; i++) avr->io[AVR_DATA_TO_IO(timer[i])].w.c = NULL;
}

// rig_watch runs after every instruction, so it first looks for any change at all.
void rig_watch(void) {
  static uint64_t seen_pins, seen_timer;
  const uint8_t *d = avr->data;
  uint64_t pins, timer = d[TCCR1A] | d[TCCR1B] << 8 | d[OCR1A] << 16 | (uint64_t)d[OCR1B] << 24;
  memcpy(&pins, d + DDRB, sizeof pins);
  if (pins == seen_pins && timer == seen_timer) return;
  seen_pins = pins;
  seen_timer = timer;

  bool stepped = watch_motor(0) | watch_motor(1), switched = watch_coil();
  close_switches();
  // Two pulses that overlap are one point of the trace.
  if (trace && (switched || (stepped && !motors[0].step && !motors[1].step))) {
    fprintf(trace, "%" PRIu64 " %.3f %.3f %d\n", avr->cycle * 1000 / CYCLES_PER_US, x_mm(), y_mm(), duty);
  }
}

bool rig_led(void) { return high(LED); }

void rig_print(void) {
  if (trace) fflush(trace);
  printf("\"steps\":[%ld,%ld],\"pulses\":[%ld,%ld],\"x\":%.3f,\"y\":%.3f,\"duty\":%d,\"enabled\":%s,\"busy\":%s,", motors[0].steps,
         motors[1].steps, motors[0].pulses, motors[1].pulses, x_mm(), y_mm(), duty, enabled() ? "true" : "false", rig_led() ? "true" : "false");
  printf("\"shortest_pulse_ns\":%" PRIu64 ",\"shortest_setup_ns\":%" PRIu64 ",", shortest_pulse * 1000 / CYCLES_PER_US,
         shortest_setup * 1000 / CYCLES_PER_US);
  print_moment("last_step", last_step);
  print_moment("coil_off", coil_off);
}
