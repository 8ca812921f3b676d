// An Uno in its rig, on libsimavr, with the serial port on a pty. ../uno/main.go describes the line protocol.
#pragma once
#define _GNU_SOURCE
#include <sim_avr.h>
#include <stdbool.h>
#include <stdio.h>

enum { CYCLES_PER_US = 16, CYCLES_PER_MS = 16000 };

// A moment, on the chip's clock and on CLOCK_REALTIME. Zero is never.
typedef struct {
  uint64_t cycle;
  int64_t wall_us;
} moment;

extern avr_t *avr;
moment now(void);
void print_moment(const char *name, moment m);
_Noreturn void fail(const char *what);

// rig.c watches the pins, and closes the switches.
void rig_begin(char build, double x_mm, double y_mm, FILE *trace);
void rig_watch(void);
bool rig_led(void);
void rig_print(void);

// wire.c joins the UART to the pty.
const char *wire_begin(void);
void wire_reset(void);
void wire_push(uint16_t byte);
bool wire_busy(void);
// wire_opened reports whether a host has opened the port since the last call.
bool wire_opened(void);
void wire_exchange(bool repeat_heartbeat);
void wire_print(void);
