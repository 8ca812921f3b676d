// Runs the chip, paces it, and answers commands on standard input: sim HEX A|B SPEED X Y [TRACE]
#include "sim.h"

#include <avr_extint.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sim_core.h>
#include <sim_hex.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// The chip runs in slices, between which the pty and the commands are served.
enum { SLICE_MS = 1, RACING_SLICE_MS = 20 };
// Time lost to a busy computer beyond this is not made up, since a burst would look like silence to the watchdog.
enum { MOST_LAG_NS = 20000000 };

avr_t *avr;
static double speed;
static int resets;
static bool slice_over;

static char commands[1 << 20];
static size_t commands_length, command_end;
// What is left of a send command, and whether one is under way.
static char *script;
static bool sending;

static int64_t clock_ns(clockid_t clock) {
  struct timespec t;
  clock_gettime(clock, &t);
  return t.tv_sec * 1000000000LL + t.tv_nsec;
}

moment now(void) { return (moment){avr->cycle, clock_ns(CLOCK_REALTIME) / 1000}; }

void print_moment(const char *name, moment m) {
  printf("\"%s\":{\"sim_ns\":%" PRIu64 ",\"wall_us\":%" PRId64 "},", name, m.cycle * 1000 / CYCLES_PER_US, m.wall_us);
}

void fail(const char *what) {
  perror(what);
  exit(1);
}

static void print_state(void) {
  printf("{");
  rig_print();
  wire_print();
  print_moment("now", now());
  printf("\"resets\":%d}\n", resets);
  fflush(stdout);
}

static avr_cycle_count_t play(avr_t *chip, avr_cycle_count_t when, void *param) {
  (void)chip, (void)param;
  for (char *word; (word = strsep(&script, " "));) {
    if (*word == '+') return when + 1 + strtoull(word + 1, NULL, 10) * CYCLES_PER_US;
    if (*word) wire_push(strtoul(word, NULL, 16));
  }
  sending = wire_busy();
  return sending ? when + CYCLES_PER_MS : 0;
}

// hang sends the chip into an endless loop with interrupts off, which only its own watchdog ends.
static void hang(void) {
  uint8_t jump_to_self[] = {0xff, 0xcf};
  avr->pc = avr->flashend - 1;
  memcpy(avr->flash + avr->pc, jump_to_self, sizeof jump_to_self);
  avr_sreg_set(avr, S_I, 0);
  avr->state = cpu_Running;
}

static void obey(char *command) {
  if (!strncmp(command, "send ", 5)) {
    if (resets == 0) avr_reset(avr);
    script = command + 5;
    sending = true;
    avr_cycle_timer_register(avr, 1, play, NULL);
  } else if (!strncmp(command, "speed ", 6)) {
    speed = atof(command + 6);
  } else if (!strcmp(command, "reset")) {
    avr_reset(avr);
  } else if (!strcmp(command, "hang")) {
    hang();
  } else if (strcmp(command, "state")) {
    fprintf(stderr, "sim: unknown command %.40s\n", command);
    exit(2);
  }
}

// serve_commands answers the last command once it has had its effect, and then takes the next.
static void serve_commands(void) {
  static bool answer_due;
  if (sending) return;
  if (answer_due) {
    print_state();
    memmove(commands, commands + command_end, commands_length -= command_end);
    answer_due = false;
  }
  ssize_t n = read(STDIN_FILENO, commands + commands_length, sizeof commands - commands_length);
  if (n > 0) commands_length += n;
  char *end = memchr(commands, '\n', commands_length);
  if (!end && n == 0) exit(0);
  if (!end) return;
  *end = '\0';
  command_end = end + 1 - commands;
  answer_due = true;
  obey(commands);
}

// A reset, whatever its cause, has cancelled every timer.
static void on_reset(avr_io_t *io) {
  (void)io;
  resets++;
  wire_reset();
  sending = false;
  slice_over = true;
}

static avr_cycle_count_t end_slice(avr_t *chip, avr_cycle_count_t when, void *param) {
  (void)chip, (void)when, (void)param;
  slice_over = true;
  return 0;
}

// pace waits until a slice is due to end, so that nothing in it happens early by the wall clock.
static void pace(double slice_ns) {
  static int64_t due;
  int64_t time = clock_ns(CLOCK_MONOTONIC);
  if (slice_ns == 0 || due < time - MOST_LAG_NS) due = time;
  due += slice_ns;
  if (due > time) clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &(struct timespec){due / 1000000000, due % 1000000000}, NULL);
}

// An idle chip keeps to real time at any speed: it waits for the host, and racing would only burn the processor.
static bool racing(void) { return speed != 1 && (rig_led() || sending || wire_busy()); }

static void run_slice(int ms) {
  // D2 and D3 are also INT0 and INT1, which simavr would poll on every cycle while they are low. Each reset turns that on again.
  for (int i = 0; i < 2; i++) avr_extint_set_strict_lvl_trig(avr, i, 0);
  avr_cycle_timer_register(avr, ms * CYCLES_PER_MS, end_slice, NULL);
  for (slice_over = false; !slice_over; rig_watch()) {
    avr->run(avr);
    if (avr->state == cpu_Crashed || avr->state == cpu_Done) {
      fprintf(stderr, "sim: the chip crashed at %#x\n", avr->pc);
      exit(1);
    }
  }
}

static void skip_sleep(avr_t *chip, avr_cycle_count_t cycles) { (void)chip, (void)cycles; }

static void log_errors(avr_t *chip, const int level, const char *format, va_list arguments) {
  (void)chip;
  if (level <= LOG_ERROR) vfprintf(stderr, format, arguments);
}

static void load(const char *hex) {
  static avr_io_t reset_hook = {.kind = "rig", .reset = on_reset};
  avr_global_logger_set(log_errors);
  avr = avr_make_mcu_by_name("atmega328p");
  uint32_t size, start;
  uint8_t *code = read_ihex_file(hex, &size, &start);
  if (!avr || !code || avr_init(avr)) fail(hex);
  avr->frequency = CYCLES_PER_MS * 1000;
  avr->sleep = skip_sleep;
  avr_loadcode(avr, code, size, start);
  avr_register_io(avr, &reset_hook);
}

int main(int argc, char **argv) {
  if (argc < 6 || (strcmp(argv[2], "A") && strcmp(argv[2], "B"))) {
    fprintf(stderr, "usage: sim HEX A|B SPEED X Y [TRACE]\n");
    return 2;
  }
  load(argv[1]);
  speed = atof(argv[3]);
  FILE *trace = argc > 6 ? fopen(argv[6], "w") : NULL;
  if (argc > 6 && !trace) fail(argv[6]);
  rig_begin(argv[2][0], atof(argv[4]), atof(argv[5]), trace);
  fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
  printf("{\"port\":\"%s\"}\n", wire_begin());
  fflush(stdout);

  for (;;) {
    if (wire_opened()) avr_reset(avr);
    wire_exchange(speed != 1 && rig_led());
    serve_commands();
    double factor = racing() ? speed : 1;
    int ms = factor == 0 || factor >= RACING_SLICE_MS ? RACING_SLICE_MS : SLICE_MS;
    pace(factor > 0 ? ms * 1e6 / factor : 0);
    // The chip has no power until its port is first opened, so the first host sees one banner.
    if (resets > 0) run_slice(ms);
  }
}
