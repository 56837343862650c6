#include "backward.h"

CHOICE_THREAD_LOCAL sunTimerBackward sunTimerAttachingTo;

int sunTimerChoiceAttachBackward(SUNTimerChoice choice, const sunTimerLinkedPackage* package,
                                 sunTimerBackward backward,
                                 void* (*integrator_of)(void* forward, int which),
                                 const char* text) {
  /* SUNDIALS checks only the upper bound of the number. */
  const int may_exist = backward.forward && backward.which >= 0;
  void* mem = may_exist ? integrator_of(backward.forward, backward.which) : NULL;
  sunTimerAttachingTo = backward;
  return sunTimerChoiceAttach(choice, package, mem, text);
}
