// Builds a reply word by word, and sends it.
#pragma once
#include "units.h"

namespace reply {

// begin discards what was there. Its text is in flash.
void begin(const char *text);

void word(const char *text);
void flashWord(const char *text);
void whole(int32_t value);
void decimal(int32_t thousandths);
void point(Point value);

void send();

}  // namespace reply
