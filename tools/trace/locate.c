/* From a trace's addresses to files and lines, through addr2line. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"
#include "tool.h"
#include "trace.h"

/* The index of a source in the trace, which is read if it is new. */
static int fileOf(Trace* trace, const char* name) {
  char* path = realpath(name, NULL);
  if (!path) path = formatted("%s", name);
  for (int i = 0; i < trace->file_count; i++) {
    if (strcmp(trace->files[i].path, path) != 0) continue;
    free(path);
    return i;
  }
  trace->files = need(sunTimerGrow(trace->files, trace->file_count, sizeof(TracedFile)));
  TracedFile* file = &trace->files[trace->file_count];
  file->path = path;
  int error = readSource(path, &file->source);
  if (error) complain("%s: %s; its lines are shown without their text", path, strerror(error));
  return trace->file_count++;
}

/* Reads "FILE:LINE", perhaps with " (discriminator N)". An unknown line is "?" or 0. */
static int locateBlock(Trace* trace, const Module* module, Block* block, char* answer) {
  char* colon = strrchr(answer, ':');
  long line = colon ? strtol(colon + 1, NULL, 10) : 0;
  if (line <= 0 || line > INT_MAX) return EXIT_OK;
  *colon = '\0';
  block->file = fileOf(trace, answer);
  block->line = (int)line;
  const TracedFile* file = &trace->files[block->file];
  if (file->source.bytes.modified > module->modified ||
      (file->source.line_count && line > file->source.line_count)) {
    return complainChanged(file->path, module->path);
  }
  return EXIT_OK;
}

static int locateModule(Trace* trace, Module* module) {
  const char* argv[] = {"addr2line", "-e", module->path, NULL};
  Tool tool = {.input = tmpfile()};
  if (!tool.input) return complain("cannot write a temporary file: %s", strerror(errno));
  for (size_t i = 0; i < module->capacity; i++) {
    /* The instruction after the compiler's call comes first. The call itself may have the line of
     * whatever stands before it: at a function's exit, a return that did not run. */
    unsigned address = module->blocks[i].address;
    if (address) fprintf(tool.input, "%x\n%x\n", address + 1, address);
  }
  int status = runNamedTool(&tool, argv, "ADDR2LINE", "binutils");
  if (!status && tool.failed) status = complainOfTool(&tool, "ADDR2LINE can name another");

  int located = 0;
  char* rest = tool.output;
  for (size_t i = 0; i < module->capacity && rest && !status; i++) {
    Block* block = &module->blocks[i];
    for (int asked = 0; block->address && asked < 2 && rest && !status; asked++) {
      char* answer = strsep(&rest, "\n");
      if (!block->line) status = locateBlock(trace, module, block, answer);
    }
    located |= block->line;
  }
  if (!status && !located) {
    complain("%s has no line numbers; compile it with -g and do not strip it", module->path);
  }
  fclose(tool.input);
  freeTool(&tool);
  return status;
}

int locateBlocks(Trace* trace) {
  int status = EXIT_OK, current = 0;
  for (int i = 0; i < trace->module_count && !status; i++) {
    Module* module = &trace->modules[i];
    Bytes bytes;
    module->stale = mapFile(module->path, &bytes) || (long long)bytes.size != module->size ||
                    bytes.modified != module->modified;
    unmapFile(&bytes);
    if (module->stale || !module->block_count) continue;
    current = 1;
    status = locateModule(trace, module);
  }
  return current && !trace->file_count ? EXIT_USAGE : status;
}
