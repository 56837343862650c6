/* What the report says went wrong: the check of the Jacobian, failed solves, and findings. */
#include <math.h>

#include "report.h"

static void misfitRow(sunTimerReport* report, const sunTimerMisfit* entry) {
  sunTimerReportRow(report, SUNTIMER_ROW_CELLS, 0, "row %lld", entry->row);
  if (entry->column >= 0) sunTimerReportMore(report, ", column %lld", entry->column);
  sunTimerReportCell(report, entry->given, "%.6g", entry->given);
  if (isnan(entry->differences)) { /* such an entry spoils its whole row */
    sunTimerReportCell(report, entry->differences, "finite");
  } else {
    sunTimerReportCell(report, entry->differences, "%.6g", entry->differences);
  }
  if (!isnan(entry->t)) sunTimerReportCell(report, entry->t, "%.6g", entry->t);
}

static void jacobianCheck(sunTimerReport* report) {
  static const char* const verdicts[SUNTIMER_JACOBIAN_VERDICT_COUNT] = {
      [SUNTIMER_JACOBIAN_RIGHT] = "is right: it agrees with differences of its function",
      [SUNTIMER_JACOBIAN_APPROXIMATE] =
          "is approximate: it departs harmlessly from differences of its function",
      [SUNTIMER_JACOBIAN_WRONG] = "is wrong: it does not fit differences of its function"};
  const sunTimerJacobianCheck* check = &report->profile->jacobian_check;
  if (!check->verdict) return;
  sunTimerReportHeading(report, SUNTIMER_PART_FINDINGS, "Check of the Jacobian");
  sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 0, "At %lld point%s, the program's %s %s.",
                    check->points, check->points == 1 ? "" : "s",
                    check->product ? "J*v" : "Jacobian", verdicts[check->verdict]);
  if (!check->entry_count) return;
  sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 0,
                    "The worst entry comes first, by its error relative to its row of Newton's "
                    "matrix. Rows and columns count from 0.");
  const char* const titles[] = {"", "program", "differences",
                                isnan(check->entries[0].t) ? NULL : "t", NULL};
  sunTimerReportColumns(report, titles);
  for (int i = 0; i < check->entry_count; i++) misfitRow(report, &check->entries[i]);
}

static void failureRow(sunTimerReport* report, const sunTimerFailure* failure) {
  const sunTimerTerm flag = sunTimerExplainFlag(report->profile, failure);
  sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 0, "%lld x %s", failure->count, failure->entry);
  if (failure->solver >= 0 && report->profile->solver_count > 1) {
    sunTimerReportMore(report, " [%d]", failure->solver + 1);
  }
  sunTimerReportMore(report, " returned %d", failure->flag);
  if (flag.name) sunTimerReportMore(report, ", %s", flag.name);
  if (!isnan(failure->t)) {
    sunTimerReportMore(report, ", %sat t = %.9g", failure->count > 1 ? "first " : "", failure->t);
    if (!isnan(failure->h)) sunTimerReportMore(report, " with h = %.3g", failure->h);
  }
  if (flag.description) sunTimerReportMore(report, ": %s.", flag.description);
}

static void failures(sunTimerReport* report) {
  const sunTimerProfile* profile = report->profile;
  if (profile->failure_count)
    sunTimerReportHeading(report, SUNTIMER_PART_WARNINGS, "Failed solves");
  for (int i = 0; i < profile->failure_count; i++) failureRow(report, &profile->failures[i]);
}

static void findingRows(sunTimerReport* report, const sunTimerFinding* finding, int number) {
  sunTimerReportRow(report, SUNTIMER_ROW_FINDING, 0, "%d. %s", number, finding->title);
  if (finding->solver >= 0 && report->profile->solver_count > 1) {
    sunTimerReportMore(report, ", in ");
    sunTimerReportSolverName(report, finding->solver);
  }
  sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 1, "%s", finding->evidence);
  sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 1, "%s", finding->advice);
  if (*finding->command) sunTimerReportRow(report, SUNTIMER_ROW_COMMAND, 1, "%s", finding->command);
  if (!*finding->cure) return;
  sunTimerReportRow(report, SUNTIMER_ROW_SENTENCE, 1, "%s",
                    *finding->command ? "This tries the likeliest cure alone:"
                                      : "This tries a cure, with no change to the program:");
  sunTimerReportRow(report, SUNTIMER_ROW_COMMAND, 1, "suntimer run --solver %s -- PROGRAM",
                    finding->cure);
}

static void findings(sunTimerReport* report) {
  sunTimerFindings* found = &report->findings;
  sunTimerFind(report->profile, report->summary, report->ranks, found);
  if (found->count) sunTimerReportHeading(report, SUNTIMER_PART_FINDINGS, "Findings");
  for (int i = 0; i < found->count; i++) findingRows(report, &found->items[i], i + 1);
}

void sunTimerReportDiagnosis(sunTimerReport* report) {
  failures(report);
  jacobianCheck(report);
  findings(report);
}
