/* The run file: a profile as JSON, by the tables of members.h. */
#include <math.h>
#include <stdlib.h>

#include "../profile/records.h"
#include "findings.h"
#include "json_values.h"
#include "write.h"

typedef struct {
  const sunTimerProfile* profile;
  sunTimerSummary* summary;
  FILE* stream;
  int status;
} Writer;

/* `indent` is that of the line on which the record begins. */
static void putMembers(Writer* writer, const sunTimerMember* member, const void* record,
                       int indent);

/* Opens a record on a line of its own. */
static void openItem(Writer* writer, const sunTimerMember* list, const void* item, int indent) {
  fprintf(writer->stream, "\n%*s{", indent, "");
  putMembers(writer, list->members, item, indent);
}

static void putItems(Writer* writer, const sunTimerMember* list, const void* record, int indent) {
  putc('[', writer->stream);
  for (int i = 0; i < sunTimerItemCount(list, record); i++) {
    if (i) putc(',', writer->stream);
    openItem(writer, list, sunTimerItem(list, record, i), indent + 1);
    putc('}', writer->stream);
  }
  putc(']', writer->stream);
}

typedef struct {
  int child, sibling; /* 0 for none */
} Links;

/* A loop, since a thread with a small stack may write a deep tree. */
static void putTree(Writer* writer, const sunTimerMember* tree, const sunTimerLocation* location,
                    int indent) {
  const sunTimerNode* nodes = location->nodes;
  Links* links = calloc((size_t)location->node_count, sizeof *links);
  if (!links) {
    writer->status = SUNTIMER_ERR_MEMORY;
    return;
  }
  for (int i = location->node_count - 1; i > 0; i--) {
    links[i].sibling = links[nodes[i].parent].child;
    links[nodes[i].parent].child = i;
  }
  for (int index = 0, depth = 1;;) {
    openItem(writer, tree, &nodes[index], indent + depth);
    fputs(", \"children\": [", writer->stream);
    if (links[index].child) {
      index = links[index].child;
      depth++;
      continue;
    }
    for (; index > 0 && !links[index].sibling; index = nodes[index].parent, depth--) {
      fputs("]}", writer->stream);
    }
    fputs("]}", writer->stream);
    if (index == 0) break;
    putc(',', writer->stream);
    index = links[index].sibling;
  }
  free(links);
}

static const char* textOf(const sunTimerMember* member, const void* field) {
  const char* text = *(const char* const*)field;
  return text ? text : member->absent;
}

static double meanOrder(const sunTimerInterval* interval) {
  return interval->steps ? interval->order_sum / (double)interval->steps : 0;
}

static void putValue(Writer* writer, const sunTimerMember* member, const void* record, int indent) {
  const void* field = (const char*)record + member->offset;
  FILE* stream = writer->stream;
  switch (member->type) {
  case SUNTIMER_MEMBER_FLAG: fputs(*(const int*)field ? "true" : "false", stream); break;
  case SUNTIMER_MEMBER_INTEGER:
  case SUNTIMER_MEMBER_INDEX:
  case SUNTIMER_MEMBER_SOLVER: fprintf(stream, "%d", *(const int*)field); break;
  case SUNTIMER_MEMBER_WORD:
    sunTimerPutJsonString(member->words[*(const int*)field], stream);
    break;
  case SUNTIMER_MEMBER_COUNT:
  case SUNTIMER_MEMBER_PLACE: fprintf(stream, "%lld", *(const long long*)field); break;
  case SUNTIMER_MEMBER_SECONDS:
  case SUNTIMER_MEMBER_REAL:
  case SUNTIMER_MEMBER_KNOWN: sunTimerJsonNumber(*(const double*)field, stream); break;
  case SUNTIMER_MEMBER_TEXT: sunTimerPutJsonString(textOf(member, field), stream); break;
  case SUNTIMER_MEMBER_CHARS: sunTimerPutJsonString(field, stream); break;
  case SUNTIMER_MEMBER_INDICES: sunTimerJsonIndices(field, stream); break;
  case SUNTIMER_MEMBER_NAMES: sunTimerJsonNames(field, stream); break;
  case SUNTIMER_MEMBER_TEXTS:
  case SUNTIMER_MEMBER_TEXTS_AND_REALS:
  case SUNTIMER_MEMBER_REALS:
  case SUNTIMER_MEMBER_COUNTS: sunTimerJsonFacts(field, 0, stream); break;
  case SUNTIMER_MEMBER_RANGES: sunTimerJsonFacts(field, 1, stream); break;
  case SUNTIMER_MEMBER_RECORD:
    putc('{', stream);
    putMembers(writer, member->members, field, indent);
    putc('}', stream);
    break;
  case SUNTIMER_MEMBER_ARRAY:
  case SUNTIMER_MEMBER_LIST: putItems(writer, member, record, indent); break;
  case SUNTIMER_MEMBER_TREE: putTree(writer, member, record, indent); break;
  case SUNTIMER_MEMBER_OVERHEAD:
    sunTimerJsonNumber(sunTimerSummaryOverhead(writer->summary, record), stream);
    break;
  case SUNTIMER_MEMBER_TIMERS: sunTimerJsonTimers(writer->summary, stream); break;
  case SUNTIMER_MEMBER_FINDINGS:
    if (!writer->status) writer->status = sunTimerJsonFindings(record, writer->summary, stream);
    break;
  case SUNTIMER_MEMBER_FLAG_NAME:
    sunTimerPutJsonString(sunTimerExplainFlag(writer->profile, record).name, stream);
    break;
  case SUNTIMER_MEMBER_MEAN_ORDER: sunTimerJsonNumber(meanOrder(record), stream); break;
  case SUNTIMER_MEMBER_DENSITY: sunTimerJsonDensity(record, stream); break;
  }
}

static int isLeftOut(const Writer* writer, const sunTimerMember* member, const void* record) {
  const void* field = (const char*)record + member->offset;
  switch (member->type) {
  case SUNTIMER_MEMBER_SOLVER: return *(const int*)field < 0;
  case SUNTIMER_MEMBER_PLACE: return *(const long long*)field < 0;
  case SUNTIMER_MEMBER_KNOWN: return isnan(*(const double*)field);
  case SUNTIMER_MEMBER_TEXT: return !textOf(member, field);
  case SUNTIMER_MEMBER_FLAG_NAME: return !sunTimerExplainFlag(writer->profile, record).name;
  default: break;
  }
  const int is_unseen = member->presence == SUNTIMER_PRESENCE_IF_SEEN &&
                        sunTimerFactFind(&writer->profile->missing, member->name);
  return (is_unseen || member->presence == SUNTIMER_PRESENCE_OPTIONAL) &&
         sunTimerMemberIsEmpty(member, record);
}

static void putMembers(Writer* writer, const sunTimerMember* member, const void* record,
                       int indent) {
  for (int shown = 0; member->name; member++) {
    if (isLeftOut(writer, member, record)) continue;
    if (shown) fputs(member->new_line ? "," : ", ", writer->stream);
    if (member->new_line) fprintf(writer->stream, "\n%*s", indent + 1, "");
    fprintf(writer->stream,
            member->type == SUNTIMER_MEMBER_TREE ? "\"%s\":" : "\"%s\": ", member->name);
    putValue(writer, member, record, indent + member->new_line);
    shown = 1;
  }
}

int sunTimerWriteJson(const sunTimerProfile* profile, FILE* stream) {
  Writer writer = {profile, sunTimerSummaryCreate(profile), stream, SUNTIMER_SUCCESS};
  if (!writer.summary) return SUNTIMER_ERR_MEMORY;
  fprintf(stream, "{\"format\": \"suntimer-run\", \"version\": %d,", SUNTIMER_FORMAT_VERSION);
  putMembers(&writer, sunTimerRunMembers, profile, 0);
  fputs("}\n", stream);
  sunTimerSummaryFree(writer.summary);
  return writer.status;
}
