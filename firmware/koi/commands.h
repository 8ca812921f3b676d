// From a line to its command, and from the command's outcome to one reply.
#pragma once

namespace commands {

void greet();

// answer runs the oldest line.
void answer();

}  // namespace commands
