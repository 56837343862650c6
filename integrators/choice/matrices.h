/* Copies between our sparse matrices and SUNDIALS' matrices. */
#ifndef SUNTIMER_CHOICE_MATRICES_H
#define SUNTIMER_CHOICE_MATRICES_H

#include "plan.h"
#include "sparse/matrix.h"

typedef struct {
  int upper, lower;
} sunTimerBand;

/* A band that nobody asked for must not take the machine's memory: 2 GiB of doubles. */
enum { CHOICE_MOST_BAND_ENTRIES = 1 << 28 };

/* A band matrix with room for its factors; NULL without memory. */
void* sunTimerNewBand(const sunTimerFunctions* functions, int n, sunTimerBand band, void* context);

/* The matrix that the program's Jacobian of this kind fills; NULL without memory. */
void* sunTimerNewOffered(const sunTimerFunctions* functions, const sunTimerOffer* offer,
                         sunTimerMatrixKind kind, void* context);

/* Gives `target` the values of a matrix from sunTimerNewOffered, and any entries that it lacks. */
sunTimerSparseStatus sunTimerImport(const sunTimerFunctions* functions, const sunTimerOffer* offer,
                                    sunTimerMatrixKind kind, void* matrix, sunTimerSparse* target);

/* The same for any matrix of that kind and of the target's size. */
sunTimerSparseStatus sunTimerImportAsItIs(const sunTimerFunctions* functions,
                                          sunTimerMatrixKind kind, void* matrix,
                                          sunTimerSparse* target);

/* `matrix` is a zeroed dense one. */
void sunTimerFillDense(const sunTimerFunctions* functions, const sunTimerSparse* source,
                       void* matrix);

/* `matrix` is a sparse one by columns, with enough room. */
void sunTimerFillSparse(const sunTimerFunctions* functions, const sunTimerSparse* source,
                        void* matrix);

/* The bandwidths that the choice names, or else those of the pattern. */
sunTimerBand sunTimerBandOf(const sunTimerSpec* spec, const sunTimerSparse* pattern);

/* Gives a band matrix other bandwidths, while the integrator goes on pointing to it. */
sunTimerSparseStatus sunTimerResizeBand(const sunTimerFunctions* functions, void* matrix, int n,
                                        sunTimerBand band, void* context);

/* Makes a zeroed band matrix shift * I + scale * source, as far as that lies in the band. */
void sunTimerFillBand(const sunTimerFunctions* functions, const sunTimerSparse* source,
                      sunTimerReal shift, sunTimerReal scale, sunTimerBand band, void* matrix);

#endif
