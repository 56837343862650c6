/* A program's own copy of N_VConst, such as a static vector library of release 6 brings. */
#include <sundials/sundials_nvector.h>

void N_VConst(sunrealtype value, N_Vector vector) { vector->ops->nvconst(value, vector); }
