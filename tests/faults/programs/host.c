/* ./host keep|close|quit PLUGIN... has each plugin solve, and prints the calls of the function. It
 * keeps them loaded, unloads each at once, or keeps them and leaves by _exit. It has no SUNDIALS.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char** argv) {
  long rhs_calls = 0;
  for (int i = 2; i < argc; i++) {
    long (*simulate)(int);
    void* plugin = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
    void* symbol = plugin ? dlsym(plugin, "simulate") : NULL;
    if (!symbol) {
      fprintf(stderr, "%s\n", dlerror());
      return 1;
    }
    memcpy(&simulate, &symbol, sizeof simulate);
    rhs_calls += simulate(10 * i);
    if (!strcmp(argv[1], "close")) dlclose(plugin);
  }
  printf("{\"rhs_calls\": %ld}\n", rhs_calls);
  fflush(stdout);
  if (!strcmp(argv[1], "quit")) _exit(0);
  return 0;
}
