#pragma once

#include "table.h"

// One function for each table of a case file. Each adds to `input`, and relies on what the ones
// declared before it have added.
namespace stickslip::input {

void read_model(const Table& table, Case& input);
void read_mesh(const Table& table, Case& input);
void read_solver(const Table& table, Case& input);
void read_output(const Table& table, Case& input);
void read_group(const Table& table, Case& input);
void read_material(const Table& table, Case& input);
void read_initial(const Table& table, Case& input);
void read_probe(const Table& table, Case& input);

void read_support(const Table& table, Case& input);
void read_load(const Table& table, Case& input);
void read_bolt(const Table& table, Case& input);
void read_rigid(const Table& table, Case& input);
/// Once all rigids are known.
void read_fixing(const Table& table, Case& input);
void read_contact(const Table& table, Case& input);
void read_pore(const Table& table, Case& input);
void read_fluid(const Table& table, Case& input);

void read_step(const Table& table, Case& input);

/// Adds what the steps leave unsaid, once all are read.
void complete_steps(Case& input);
void check_combinations(const Case& input);

}  // namespace stickslip::input
