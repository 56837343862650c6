/* host MODE ROUNDS PLUGIN...: loads all the plugins, solves with each and unloads them, so many
 * times. It holds no SUNDIALS of its own. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLUGINS = 8 };

typedef void (*Function)(void);

static Function find(void* plugin, const char* name) {
  Function function = NULL;
  *(void**)&function = dlsym(plugin, name);
  if (!function) abort();
  return function;
}

static void solve(void* plugin) {
  void *context = NULL, *y = NULL;
  double t = 0;
  ((void (*)(void**, void**))find(plugin, "pluginPrepare"))(&context, &y);
  void* cvode = ((void* (*)(void*))find(plugin, "pluginCreate"))(context);
  ((void (*)(void*))find(plugin, "pluginAttach"))(cvode);
  const int flag = ((int (*)(void*, void*, double*))find(plugin, "pluginAdvance"))(cvode, y, &t);
  printf("{\"flag\": %d}\n", flag);
  find(plugin, "pluginFinish")();
}

int main(int argc, char** argv) {
  void* plugins[MAX_PLUGINS];
  const int count = argc - 3;
  if (count < 1 || count > MAX_PLUGINS) return 2;
  const int mode = (strstr(argv[1], "lazy") ? RTLD_LAZY : RTLD_NOW) |
                   (strstr(argv[1], "deep") ? RTLD_DEEPBIND : 0) |
                   (strstr(argv[1], "global") ? RTLD_GLOBAL : 0);
  for (long round = strtol(argv[2], NULL, 10); round > 0; round--) {
    for (int i = 0; i < count; i++) {
      plugins[i] = dlopen(argv[3 + i], mode);
      if (!plugins[i] || dlerror()) return 1;
    }
    for (int i = 0; i < count; i++) solve(plugins[i]);
    for (int i = 0; i < count; i++) dlclose(plugins[i]);
    printf("{\"still_loaded\": %d}\n", dlopen(argv[3], RTLD_LAZY | RTLD_NOLOAD) != NULL);
  }
  return 0;
}
