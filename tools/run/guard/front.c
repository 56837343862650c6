/* A library with no code, which only has dependencies. See guard.c. */
typedef int Nothing;
