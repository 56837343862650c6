/* A module such as Python loads. With optimization, its first two functions only jump to SUNDIALS,
 * so nothing on the stack tells who the caller was. */
#include "model.h"

DEFINE_RHS(rhs)

static Model model;

void* pluginCreate(void* context) { return CVodeCreate(CV_BDF, context); }

int pluginAdvance(void* cvode, void* y, sunrealtype* t) {
  return CVode(cvode, 10, y, t, CV_NORMAL);
}

void pluginPrepare(void** context, void** y) {
  modelPrepare(&model, 5);
  *context = model.context;
  *y = model.y;
}

void pluginAttach(void* cvode) { modelAttach(&model, cvode, rhs); }
void pluginFinish(void) { modelFinish(&model); }
