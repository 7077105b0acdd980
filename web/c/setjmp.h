/* Lua raises errors with longjmp, which Debian's wasi-libc lacks. Clang's -wasm-enable-sjlj turns
   calls of these two functions into WebAssembly exceptions, with the help of setjmp.c. */
#pragma once

typedef struct {
  void *caller;   /* Which call of which function ran setjmp. */
  unsigned label; /* Which setjmp in that function it was. */
  struct {
    void *buffer;
    int value;
  } thrown;       /* What the exception points to. */
} jmp_buf[1];

int setjmp(jmp_buf buffer) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf buffer, int value);

#define _setjmp setjmp
#define _longjmp longjmp
