/* Names the package under test. It is a file of its own so that two drivers can share a program. */
#include "../fixtures/solver.h"

extern const Package DRIVER;
const Package* const tested = &DRIVER;
