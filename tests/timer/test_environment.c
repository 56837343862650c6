/* The variables as people type them, and the file names that they lead to. */
#include "check.h"
#include "process/environment.h"
#include "process/paths.h"

static sunTimerEnvironment settings;
static const char* const* variables;
static char errors[8192];

static char* get(const char* name) {
  for (const char* const* pair = variables; *pair; pair += 2) {
    if (strcmp(*pair, name) == 0) return (char*)pair[1];
  }
  return NULL;
}

/* Reads name and value pairs, and returns the number of lines of complaint. */
static int readPairs(const char* const* pairs) {
  FILE* stream = fopen("environment-errors.txt", "w+b");
  REQUIRE(stream);
  variables = pairs;
  sunTimerSettingsRead(&settings, get, stream);
  rewind(stream);
  errors[fread(errors, 1, sizeof errors - 1, stream)] = '\0';
  fclose(stream);
  int lines = 0;
  for (const char* c = errors; *c; c++) lines += *c == '\n';
  return lines;
}
#define READ(...) readPairs((const char* const[]){__VA_ARGS__, NULL})

static void goodValues(void) {
  CHECK_EQUAL(READ("SUNTIMER_CLOCK", ""), 0);
  CHECK(settings.enabled && settings.clock == SUNTIMER_CLOCK_COUNTER && !settings.targets[0]);
  CHECK_EQUAL(READ("SUNTIMER_ENABLE", " Off\r", "SUNTIMER_CLOCK", "CPU ", "SUNTIMER_OUTPUT",
                   " StdErr , my run%,%p.JSON,,\r\n", "SUNTIMER_INTERVAL", "0.5", "SUNTIMER_TRACE",
                   "t.json ", "SUNTIMER_TRACE_FIRST", "1e3"),
              0);
  CHECK(!settings.enabled && settings.clock == SUNTIMER_CLOCK_CPU && settings.interval == 0.5);
  CHECK(memcmp(settings.targets, "StdErr\0my run%,%p.JSON\0", 24) == 0);
  CHECK(strcmp(settings.trace, "t.json") == 0 && settings.trace_first == 1000);
  CHECK(READ("SUNTIMER_SAMPLE", " 32\r") == 0 && settings.sample == 32);
}

static int isRank(int rank, int ranks, int one_of_several) {
  return settings.rank == rank && settings.ranks == ranks &&
         settings.one_of_several == one_of_several;
}

static void launchers(void) {
  READ("SLURM_PROCID", "0", "OMPI_COMM_WORLD_RANK", "3", "OMPI_COMM_WORLD_SIZE", "8");
  CHECK(isRank(3, 8, 1));
  READ("SLURM_PROCID", "1", "SLURM_STEP_NUM_TASKS", "2", "FLUX_TASK_RANK", "5", "FLUX_JOB_SIZE",
       "6");
  CHECK(isRank(5, 6, 1) && !settings.in_slurm_step);
  READ("PMI_ID", "2");
  CHECK(isRank(2, 0, 1));
  READ("PALS_RANKID", "0");
  CHECK(isRank(0, 0, 1));
  READ("PMIX_RANK", "0");
  CHECK(isRank(0, 0, 1));
  READ("PMI_RANK", "0", "PMI_SIZE", "1");
  CHECK(isRank(0, 1, 0));
  READ("SLURM_PROCID", "0"); /* a batch script */
  CHECK(isRank(0, 0, 0));
  READ("SLURM_PROCID", "0", "SLURM_STEP_NUM_TASKS", "4");
  CHECK(isRank(0, 4, 1) && settings.in_slurm_step);
}

static void badValues(void) {
  static char long_path[SUNTIMER_MAX_PATH + 2];
  static const char* const bad[][2] = {
      {"SUNTIMER_ENABLE", "2"},       {"SUNTIMER_CLOCK", "wall\nclock"},
      {"SUNTIMER_OUTPUT", "run.xml"}, {"SUNTIMER_OUTPUT", "%x.json"},
      {"SUNTIMER_OUTPUT", long_path}, {"SUNTIMER_INTERVAL", "0,5"},
      {"SUNTIMER_INTERVAL", "nan"},   {"SUNTIMER_INTERVAL", "5"},
      {"SUNTIMER_TRACE", "trace%"},   {"SUNTIMER_TRACE_FIRST", "1.5"},
      {"SUNTIMER_TRACE_FIRST", "-1"}, {"SUNTIMER_SAMPLE", "0"},
      {"SUNTIMER_SAMPLE", "1e7"}};
  memset(long_path, 'x', sizeof long_path - 1);
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
    CHECK_EQUAL(READ(bad[i][0], bad[i][1]), 1);
    CHECK_HAS(errors, bad[i][0]);
    CHECK_HAS(errors, "valid: ");
    CHECK(settings.enabled && !settings.targets[0] && settings.interval == 0 && !settings.trace);
  }
  CHECK_EQUAL(READ("SUNTIMER_OUTPUT", "run.xml,run.txt"), 1);
  CHECK(strcmp(settings.targets, "run.txt") == 0);
}

static void expands(const char* pattern, sunTimerPlace place, const char* wanted) {
  char path[SUNTIMER_MAX_PATH];
  CHECK_EQUAL(sunTimerExpand(pattern, &place, path), wanted != NULL);
  if (!wanted) return;
  CHECK_HAS(path, wanted);
  CHECK_EQUAL(strlen(path), strlen(wanted));
}

static void fileNames(void) {
  static char deep[SUNTIMER_MAX_PATH];
  memset(deep, 'x', sizeof deep - 4);
  const sunTimerPlace child = {
      .folder = "/a", .host = "h", .pid = 9, .needs_id = 1, .rank = 2, .one_of_several = 1};
  expands("run.json", (sunTimerPlace){.folder = "/a%p"}, "/a%p/run.json");
  expands("/%h-%r-%p%%%,.txt", child, "/h-2-9%,.txt");
  expands("/run.json", child, "/run.2.pid9.json");
  expands("/a.b/trace", (sunTimerPlace){.one_of_several = 1, .suffix = ".x"}, "/a.b/trace.0.x");
  expands("run.json", (sunTimerPlace){.folder = deep}, NULL);
}

int main(void) {
  goodValues();
  launchers();
  badValues();
  fileNames();
  return checkResult();
}
