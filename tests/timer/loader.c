/* Loads the library that its argument names, times a visit on a thread, and unloads it before that
 * thread ends; three times over. */
#include <dlfcn.h>
#include <pthread.h>

#include "check.h"

static void* useOnce(void* path) {
  void (*start)(int) = NULL;
  double (*stop)(int) = NULL;
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  REQUIRE(library);
  *(void**)&start = dlsym(library, "SUNTimer_Start");
  *(void**)&stop = dlsym(library, "SUNTimer_Stop");
  REQUIRE(start && stop);
  start(11);
  CHECK(stop(11) >= 0);
  CHECK(dlclose(library) == 0);
  return NULL;
}

int main(int argc, char** argv) {
  REQUIRE(argc == 2);
  for (int i = 0; i < 3; i++) {
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, useOnce, argv[1]) == 0 &&
            pthread_join(thread, NULL) == 0);
  }
  return checkResult();
}
