/* Any bytes that the reader accepts can be reported, merged and compared in every format, and what
 * is written as a run file reads again. */
#include <stdint.h>
#include <stdlib.h>

#include "command.h"
#include "compare/analysis/analysis.h"
#include "compare/formats/formats.h"
#include "html/report_page.h"
#include "profile/merge.h"
#include "read/read.h"
#include "report/report_csv.h"

static void compareWithMerged(sunTimerProfile* profile, FILE* sink) {
  static char name[] = "run";
  const sunTimerProfile* twice[] = {profile, profile};
  sunTimerProfile* merged = need(sunTimerMerge(twice, 2));
  Run one = {profile, need(sunTimerSummaryCreate(profile))};
  Run two = {merged, need(sunTimerSummaryCreate(merged))};
  Run first[] = {one, one, one, one}, second[] = {two, two, two, one};
  Repeats repeats[] = {{.name = name, .runs = first, .run_count = 4},
                       {.name = name, .runs = second, .run_count = 3 + profile->traced}};
  Comparison comparison = analyse(&(Runs){.configurations = repeats, .count = 2}, 5);
  writeComparisonText(&comparison, sink);
  writeComparisonMarkdown(&comparison, sink);
  writeComparisonCsv(&comparison, sink);
  writeComparisonJson(&comparison, sink);
  writeComparisonHtml(&comparison, sink);
  freeComparison(&comparison);
  sunTimerSummaryFree(one.summary);
  sunTimerSummaryFree(two.summary);
  sunTimerProfileFree(merged);
}

static void readBack(const sunTimerProfile* profile) {
  char *bytes = NULL, *error = NULL;
  size_t size = 0;
  FILE* memory = need(open_memstream(&bytes, &size));
  sunTimerWriteJson(profile, memory);
  fclose(memory);
  sunTimerProfile* again = parseRun(bytes, size, &error);
  if (!again) {
    complain("%s", error);
    abort();
  }
  sunTimerProfileFree(again);
  free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  char* error = NULL;
  sunTimerProfile* profile = parseRun((const char*)data, size, &error);
  free(error);
  if (!profile) return 0;
  FILE* sink = need(fopen("/dev/null", "w"));
  sunTimerWriteText(profile, sink);
  sunTimerWriteCube(profile, sink);
  writeReportCsv(profile, sink);
  writeReportHtml(profile, sink);
  readBack(profile);
  compareWithMerged(profile, sink);
  fclose(sink);
  sunTimerProfileFree(profile);
  return 0;
}
