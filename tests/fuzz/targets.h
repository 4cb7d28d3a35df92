/* Each takes any bytes and aborts if a property breaks. `make fuzz` gives them to libFuzzer, and
 * tests/unit/property_test.c feeds them seeded inputs. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int fuzz_compare(const uint8_t *data, size_t size);
int fuzz_config(const uint8_t *data, size_t size);
int fuzz_description(const uint8_t *data, size_t size);
int fuzz_inference(const uint8_t *data, size_t size);
int fuzz_reader(const uint8_t *data, size_t size);
int fuzz_statement(const uint8_t *data, size_t size);
int fuzz_text(const uint8_t *data, size_t size);

#define HOLDS(property)   \
    ((property) ? (void)0 \
                : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #property), abort()))
