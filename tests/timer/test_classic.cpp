// The same habits in C++, where the macro uses a destructor.
#include "test_classic.c"
