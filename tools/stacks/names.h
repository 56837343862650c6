/* Turns symbols into names as people write them. */
#ifndef SUNTIMER_STACKS_NAMES_H
#define SUNTIMER_STACKS_NAMES_H

/* Newly allocated. C++ loses its parameters and template arguments, and a Fortran procedure of a
 * module becomes module::procedure. The compiler's copies and parts of a function get its name. */
char* plainName(const char* symbol);

#endif
