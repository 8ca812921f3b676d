// The serial line, between the chip's UART and a pty.
#include "sim.h"

#include <avr_uart.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { STOP = '!', HEARTBEAT = 0x05 };
// simavr's UART takes 11 bits over a byte. A little more keeps its own queue empty, so that a byte's time is known.
enum { BYTE_CYCLES = 100 * CYCLES_PER_US };
// On a chip that outruns the clock, the host's heartbeat is repeated at the usual rate for as long as it is fresh.
enum { REPEAT_CYCLES = 100 * CYCLES_PER_MS, FRESH_US = 2000000 };
enum { QUEUE = 1 << 16 };

static int master, slave, openings;
static uint16_t in[QUEUE];
static unsigned in_head, in_tail;
static char out[QUEUE];
static size_t out_length;
static bool pumping;
static moment stop, heartbeat;
static int64_t host_heartbeat_us;

static avr_irq_t *uart(int irq) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), irq); }

static avr_cycle_count_t pump(avr_t *chip, avr_cycle_count_t when, void *param) {
  (void)chip, (void)param;
  pumping = in_head != in_tail;
  if (!pumping) return 0;
  uint16_t byte = in[in_head++ % QUEUE];
  if (byte == STOP) stop = now();
  if (byte == HEARTBEAT) heartbeat = now();
  avr_raise_irq(uart(UART_IRQ_INPUT), byte);
  return when + BYTE_CYCLES;
}

static void transmitted(avr_irq_t *irq, uint32_t byte, void *param) {
  (void)irq, (void)param;
  // What nobody reads is lost, as on a real port.
  if (out_length < sizeof out) out[out_length++] = byte;
}

const char *wire_begin(void) {
  master = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  if (master < 0 || grantpt(master) || unlockpt(master)) fail("making a pty");
  const char *path = ptsname(master);
  // Holding the host's end open spares the master a hang-up. Raw mode stops the banner being echoed back to the chip.
  struct termios mode;
  slave = open(path, O_RDWR | O_NOCTTY);
  if (slave < 0 || tcgetattr(slave, &mode)) fail(path);
  cfmakeraw(&mode);
  openings = inotify_init1(IN_NONBLOCK);
  if (tcsetattr(slave, TCSANOW, &mode) || openings < 0 || inotify_add_watch(openings, path, IN_OPEN | IN_CLOSE) < 0) fail(path);

  // By default simavr prints what the chip sends, and sleeps when the chip polls the UART.
  uint32_t flags = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
  avr_irq_register_notify(uart(UART_IRQ_OUTPUT), transmitted, NULL);
  return path;
}

void wire_reset(void) {
  in_head = in_tail;
  pumping = false;
  host_heartbeat_us = 0;
}

void wire_push(uint16_t byte) {
  if (in_tail - in_head == QUEUE) return;
  in[in_tail++ % QUEUE] = byte;
  if (!pumping) avr_cycle_timer_register(avr, 1, pump, NULL);
  pumping = true;
}

bool wire_busy(void) { return pumping; }

bool wire_opened(void) {
  bool opened = false;
  struct inotify_event event;
  while (read(openings, &event, sizeof event) == sizeof event) {
    // A host that was killed leaves its exclusive hold on the port behind.
    if (event.mask & IN_CLOSE) ioctl(slave, TIOCNXCL);
    if (event.mask & IN_OPEN) opened = true;
  }
  if (opened) {
    out_length = 0;
    tcflush(slave, TCIFLUSH);
  }
  return opened;
}

void wire_exchange(bool repeat_heartbeat) {
  ssize_t n = out_length ? write(master, out, out_length) : 0;
  if (n > 0) memmove(out, out + n, out_length -= n);

  uint8_t bytes[256];
  n = in_tail - in_head < QUEUE / 2 ? read(master, bytes, sizeof bytes) : 0;
  if (n < 0 && errno != EAGAIN) fail("reading the pty");
  for (ssize_t i = 0; i < n; i++) {
    if (bytes[i] == HEARTBEAT) host_heartbeat_us = now().wall_us;
    wire_push(bytes[i]);
  }
  if (repeat_heartbeat && !pumping && avr->cycle - heartbeat.cycle >= REPEAT_CYCLES && now().wall_us - host_heartbeat_us < FRESH_US) {
    wire_push(HEARTBEAT);
  }
}

void wire_print(void) {
  print_moment("stop", stop);
  print_moment("heartbeat", heartbeat);
}
