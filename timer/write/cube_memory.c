/* The arrays and strings that last as long as a CUBE file is being written. */
#include <stdarg.h>
#include <stdlib.h>

#include "cube.h"

void* sunTimerCubeArray(sunTimerCube* cube, size_t count, size_t size) {
  void** arrays = sunTimerGrow((void*)cube->arrays, cube->array_count, sizeof *arrays);
  if (!arrays) return sunTimerProfileFail(cube->store);
  cube->arrays = arrays;
  void* array = calloc(count ? count : 1, size);
  arrays[cube->array_count++] = array;
  return array ? array : sunTimerProfileFail(cube->store);
}

const char* sunTimerCubeText(sunTimerCube* cube, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char* text = sunTimerCubeArray(cube, size, 1);
  if (!text) return "";
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return sunTimerProfileString(cube->store, text);
}
