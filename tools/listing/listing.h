/* A listing: source files with the counts of their statements. The readers of the compilers' data
 * fill it, and the writers print it. */
#ifndef SUNTIMER_LISTING_H
#define SUNTIMER_LISTING_H

#include "profile/summary.h"
#include "source.h"
#include "texts.h"

enum { HOTTEST_LINES = 10 };

typedef struct {
  int line, offset; /* an index in the source's lines, and a byte in that line */
  long long count;
} Mark;

typedef struct {
  char* path;
  Source source;
  Mark* marks; /* in the order of the text, once the listing is finished */
  int mark_count;
} ListedFile;

typedef struct {
  const ListedFile* file;
  int line;
  long long count;
} HotLine;

typedef struct {
  const char* program;
  Texts wanted; /* real paths of the sources to list; none for all but the system's */
  ListedFile* files;
  int file_count;
  long long least_executions, most_executions; /* over the object files; 0 if unknown */
  const sunTimerProfile* run;                  /* or NULL */

  /* finishListing fills these. */
  long long largest;
  unsigned long long sum;
  HotLine hottest[HOTTEST_LINES];
  int hottest_count;
} Listing;

/* A program or shared library that may have counters. */
typedef struct {
  char* path; /* real */
  Bytes bytes;
} Binary;

/* The readers add the counts of those binaries that their compiler built, the program first. They
 * set `found` if there is one, and return an exit status. */
int readGcovCounts(Listing* listing, const Binary* binaries, int count, int* found);
int readLlvmCounts(Listing* listing, const Binary* binaries, int count, int* found);

/* Sets `file` to the listing's entry for a source that went into the file `built`, or to NULL if
 * it is not to be listed. The entry lasts until the next call. Returns an exit status. */
int listFile(Listing* listing, const char* path, const char* built, ListedFile** file);

void addMark(ListedFile* file, int line, int offset, long long count);
void addExecutions(Listing* listing, long long executions);

/* Where Clang's count changes. */
typedef struct {
  int line, offset;
  long long count; /* -1 outside code, and between statements */
  int entry;       /* a region starts here; else an enclosing one goes on */
} Segment;

/* Marks the statements of a file, given its segments in order. */
void markStatements(ListedFile* file, const Segment* segments, int count);

/* Orders files and marks, adds up marks at one place, and works out the totals. Returns an exit
 * status: it is an error if a wanted source has no marks, or if none has. */
int finishListing(Listing* listing);
void freeListing(Listing* listing);

/* The marks of one line. */
typedef struct {
  const Mark* marks;
  int count;
  long long largest; /* -1 without marks */
} LineMarks;

/* The marks of `line`, which start at index `next`; that moves past them. */
LineMarks marksOfLine(const ListedFile* file, int line, int* next);

/* The widths of the margin's two columns. */
typedef struct {
  int number, count;
} Margin;

Margin marginOf(const Listing* listing, const ListedFile* file);

/* Prints a source line, and its marks on as many further lines as they need. */
void putListedLine(const ListedFile* file, int line, LineMarks marks, Margin margin, Markup markup,
                   FILE* stream);

/* The number of executions in words, newly allocated; NULL if it is unknown. */
char* executionsText(const Listing* listing);

/* The timers of a run that gathered any time, the longest first. */
typedef struct {
  sunTimerTotal* timers;
  int count;
  double seconds;    /* of which shares are taken */
  const char* clock; /* "CPU time" or "wall time" */
} ListedTimers;

/* The caller frees `timers`. */
ListedTimers timersOf(const sunTimerProfile* run);

void writeListingText(const Listing* listing, FILE* stream);
void writeListingHtml(const Listing* listing, FILE* stream);

#endif
