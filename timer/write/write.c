/* Writes a profile to a file. */
#include "write.h"

int sunTimerWriteFile(const sunTimerProfile* profile, sunTimerWriter writer, const char* path) {
  sunTimerFile file;
  const int status = sunTimerFileOpen(&file, path);
  return status ? status : sunTimerFileClose(&file, writer(profile, file.stream));
}
