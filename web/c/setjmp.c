/* The three functions and the exception tag that clang expects in place of setjmp and longjmp. */
#include "setjmp.h"

__asm__(".globl __c_longjmp\n.tagtype __c_longjmp i32\n__c_longjmp:\n");

/* How __builtin_wasm_throw numbers that tag. */
enum { LONGJMP_TAG = 1 };

void __wasm_setjmp(jmp_buf buffer, unsigned label, void *caller) {
  buffer->caller = caller;
  buffer->label = label;
}

/* Zero means that the jump is not to this caller, and goes on up the stack. */
unsigned __wasm_setjmp_test(jmp_buf buffer, void *caller) {
  return buffer->caller == caller ? buffer->label : 0;
}

void __wasm_longjmp(jmp_buf buffer, int value) {
  buffer->thrown.buffer = buffer;
  buffer->thrown.value = value == 0 ? 1 : value;
  __builtin_wasm_throw(LONGJMP_TAG, &buffer->thrown);
}
