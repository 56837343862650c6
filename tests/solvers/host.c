/* Loads each plugin that is named, prints what its solve returns, and unloads it again. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char** argv) {
  for (int i = 1; i < argc; i++) {
    void* plugin = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
    void* symbol = plugin ? dlsym(plugin, "solve") : NULL;
    long (*solve)(void);
    if (!symbol) {
      fprintf(stderr, "%s\n", dlerror());
      return 1;
    }
    memcpy(&solve, &symbol, sizeof solve);
    printf("%ld\n", solve());
    if (dlclose(plugin) || dlopen(argv[i], RTLD_NOW | RTLD_NOLOAD)) {
      fprintf(stderr, "%s stays loaded\n", argv[i]);
      return 1;
    }
  }
  return 0;
}
