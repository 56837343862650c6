/* Links no SUNDIALS. It tries dlopen on each argument, and calls solve() in those that have it. */
#include <dlfcn.h>
#include <string.h>

int main(int argc, char** argv) {
  int failed = 0;
  for (int i = 1; i < argc; i++) {
    void* library = dlopen(argv[i], RTLD_NOW | RTLD_GLOBAL);
    void* symbol = library ? dlsym(library, "solve") : NULL;
    int (*solve)(void);
    memcpy(&solve, &symbol, sizeof solve);
    if (solve) failed |= solve();
  }
  return failed;
}
