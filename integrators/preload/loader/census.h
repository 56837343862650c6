/* Tells which objects the loader has added, and walks through them. */
#ifndef SUNTIMER_PRELOAD_CENSUS_H
#define SUNTIMER_PRELOAD_CENSUS_H

#include "objects.h"

typedef void (*ObjectVisitor)(const Object* object);

/* Returns whether objects have come since the last census, and then says if any have gone. */
int censusTake(int* have_gone);

void visitAllObjects(ObjectVisitor visit);

/* Those that the last census found to be new. */
void visitNewObjects(ObjectVisitor visit);

#endif
