/* Which way a component may be moved. */
#ifndef SUNTIMER_SPARSE_DIRECTION_H
#define SUNTIMER_SPARSE_DIRECTION_H

/* 1 or -1: to the side of its constraint, which is SUNDIALS' sign or 0 for none; or else away from
 * zero, since many functions take no argument of the other sign. */
static inline double sunTimerDirection(double value, double constraint) {
  return (constraint != 0 ? constraint : value) < 0 ? -1 : 1;
}

#endif
