/* The thunks are assembled with the library, so nothing makes memory executable at run time. */
#include "thunks.h"

#define FUNCTION_THUNKS 4096
#define CALLBACK_THUNKS 4096
#define OWNED_THUNKS 4096
#define THUNK_BYTES 32
#define BINDING_BYTES 48
#define TEXT_OF(x) #x
#define TEXT(x) TEXT_OF(x)

enum { FIRST_OWNED = FUNCTION_THUNKS + CALLBACK_THUNKS, THUNK_COUNT = FIRST_OWNED + OWNED_THUNKS };
enum { FIRST_PLACES = 16, MAX_PROBES = 144 };
enum { SLOT_FREE, SLOT_FILLING, SLOT_READY };

typedef char binding_fits[sizeof(Binding) == BINDING_BYTES ? 1 : -1];
typedef char call_fits[sizeof(Call) == 8 * (REGISTER_WORDS + 6) ? 1 : -1];

__attribute__((used)) Binding preloadBindings[THUNK_COUNT];
__attribute__((visibility("hidden"))) extern const char preloadThunks[];

/* A thunk puts the address of its binding in the register of the fifth real, and jumps to its
 * entrance. preloadDispatch builds a Call on the stack and calls the handler. Its frame has unwind
 * information, so that exceptions and debuggers pass through. */
/* clang-format off */
#ifdef __x86_64__
#define DISPATCH \
  "endbr64\n movq %xmm4, %r11\n" \
  "sub $104, %rsp\n .cfi_adjust_cfa_offset 104\n" \
  "mov %rdi, 0(%rsp)\n mov %rsi, 8(%rsp)\n mov %rdx, 16(%rsp)\n" \
  "mov %rcx, 24(%rsp)\n mov %r8, 32(%rsp)\n mov %r9, 40(%rsp)\n" \
  "movsd %xmm0, 48(%rsp)\n movsd %xmm1, 56(%rsp)\n movsd %xmm2, 64(%rsp)\n movsd %xmm3, 72(%rsp)\n" \
  "lea 112(%rsp), %rax\n mov %rax, 80(%rsp)\n mov %r11, 88(%rsp)\n" \
  "mov %rsp, %rdi\n call *8(%r11)\n" \
  "add $104, %rsp\n .cfi_adjust_cfa_offset -104\n ret\n"
#define THUNK \
  "endbr64\n lea preloadBindings + .Lbinding(%rip), %r11\n" \
  "movq %r11, %xmm4\n jmp *(%r11)\n"
#else
#define DISPATCH \
  "hint 34\n fmov x16, d4\n" \
  "stp x29, x30, [sp, #-128]!\n .cfi_def_cfa_offset 128\n" \
  ".cfi_offset 29, -128\n .cfi_offset 30, -120\n mov x29, sp\n" \
  "stp x0, x1, [sp, #16]\n stp x2, x3, [sp, #32]\n stp x4, x5, [sp, #48]\n stp x6, x7, [sp, #64]\n" \
  "stp d0, d1, [sp, #80]\n stp d2, d3, [sp, #96]\n" \
  "add x9, sp, #128\n stp x9, x16, [sp, #112]\n" \
  "add x0, sp, #16\n ldr x9, [x16, #8]\n blr x9\n" \
  "ldp x29, x30, [sp], #128\n .cfi_restore 30\n .cfi_restore 29\n .cfi_def_cfa_offset 0\n ret\n"
#define THUNK \
  "hint 34\n" /* bti c */ \
  "adrp x16, preloadBindings + .Lbinding\n add x16, x16, :lo12:preloadBindings + .Lbinding\n" \
  "fmov d4, x16\n ldr x17, [x16]\n br x17\n"
#endif

__asm__(".pushsection .text\n .balign 64\n"
        ".globl preloadDispatch\n .hidden preloadDispatch\n .type preloadDispatch, %function\n"
        "preloadDispatch:\n .cfi_startproc\n" DISPATCH ".cfi_endproc\n"
        ".size preloadDispatch, . - preloadDispatch\n"
        ".balign " TEXT(THUNK_BYTES) "\n"
        ".globl preloadThunks\n .hidden preloadThunks\n .type preloadThunks, %function\n"
        "preloadThunks:\n .cfi_startproc\n .set .Lbinding, 0\n"
        ".rept " TEXT(FUNCTION_THUNKS) " + " TEXT(CALLBACK_THUNKS) " + " TEXT(OWNED_THUNKS) "\n" THUNK
        ".balign " TEXT(THUNK_BYTES) "\n"
        ".set .Lbinding, .Lbinding + " TEXT(BINDING_BYTES) "\n .endr\n"
        ".cfi_endproc\n .size preloadThunks, . - preloadThunks\n .popsection\n");
/* clang-format on */

static int first_free; /* no function's thunk before this one is free */

static sunTimerCallback thunkAt(int index) {
  return (sunTimerCallback)((uintptr_t)preloadThunks + (uintptr_t)index * THUNK_BYTES);
}

const Binding* bindingOf(sunTimerCallback function) {
  const uintptr_t index = ((uintptr_t)function - (uintptr_t)preloadThunks) / THUNK_BYTES;
  return index < FIRST_OWNED ? &preloadBindings[index] : NULL;
}

sunTimerCallback bindFunction(const Binding* binding) {
  while (first_free < FUNCTION_THUNKS && preloadBindings[first_free].handle) first_free++;
  if (first_free == FUNCTION_THUNKS) return NULL;
  preloadBindings[first_free] = *binding;
  return thunkAt(first_free);
}

void releaseFunctions(const struct Library* library) {
  for (int i = 0; i < FUNCTION_THUNKS; i++) {
    if (preloadBindings[i].library == library) preloadBindings[i] = (Binding){.handle = NULL};
  }
  first_free = 0;
}

/* A table with no lock, which only grows. Most programs fill only its first places, which keeps
 * their thunks in few cache lines; the rest is hashed. */
sunTimerCallback bindCallback(sunTimerCallback target, int timer, Handler handle, Entrance enter) {
  const uint64_t hash = ((uintptr_t)target + (uint64_t)timer) * 0x9E3779B97F4A7C15U >> 40;
  for (int probe = 0; probe < MAX_PROBES; probe++) {
    const int place = probe < FIRST_PLACES ? probe : (int)((hash + probe) % CALLBACK_THUNKS);
    const int index = FUNCTION_THUNKS + place;
    Binding* binding = &preloadBindings[index];
    int state = __atomic_load_n(&binding->state, __ATOMIC_ACQUIRE);
    if (state == SLOT_FREE && __atomic_compare_exchange_n(&binding->state, &state, SLOT_FILLING, 0,
                                                          __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE)) {
      binding->enter = enter;
      binding->handle = handle;
      binding->target = target;
      binding->timer = timer;
      __atomic_store_n(&binding->state, SLOT_READY, __ATOMIC_RELEASE);
      return thunkAt(index);
    }
    if (state == SLOT_READY && binding->target == target && binding->timer == timer &&
        binding->handle == handle) {
      return thunkAt(index);
    }
  }
  return NULL;
}

static void* owners[OWNED_THUNKS]; /* shared; NULL for a thunk that is free */
static __thread void* called_owner;

static Word callOwned(Call* call) {
  called_owner =
      __atomic_load_n(&owners[call->binding - &preloadBindings[FIRST_OWNED]], __ATOMIC_RELAXED);
  return forwardMany(call);
}

sunTimerCallback bindOwned(sunTimerCallback target, void* owner) {
  for (int i = 0; i < OWNED_THUNKS; i++) {
    void* none = NULL;
    if (__atomic_load_n(&owners[i], __ATOMIC_RELAXED) ||
        !__atomic_compare_exchange_n(&owners[i], &none, owner, 0, __ATOMIC_ACQUIRE,
                                     __ATOMIC_RELAXED)) {
      continue;
    }
    preloadBindings[FIRST_OWNED + i] =
        (Binding){.enter = preloadDispatch, .handle = callOwned, .target = target};
    return thunkAt(FIRST_OWNED + i);
  }
  return NULL;
}

void releaseOwned(sunTimerCallback thunk) {
  const uintptr_t index = ((uintptr_t)thunk - (uintptr_t)thunkAt(FIRST_OWNED)) / THUNK_BYTES;
  __atomic_store_n(&owners[index], NULL, __ATOMIC_RELEASE);
}

void* thunkOwner(void) { return called_owner; }
