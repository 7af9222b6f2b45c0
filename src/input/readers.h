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
void read_path(const Table& table, Case& input);

void read_support(const Table& table, Case& input);
void read_load(const Table& table, Case& input);
void read_temperature(const Table& table, Case& input);
void read_bolt(const Table& table, Case& input);
void read_profile(const Table& table, RigidInput& rigid, const Case& input);
void read_rigid(const Table& table, Case& input);
/// Once all rigids are known.
void read_fixing(const Table& table, Case& input);
void read_contact(const Table& table, Case& input);
void read_equation(const Table& table, Case& input);
void read_periodic(const Table& table, Case& input);
void read_pore(const Table& table, Case& input);
void read_fluid(const Table& table, Case& input);

/// Made once the other tables are read, and called for each step in turn.
class StepReader {
 public:
  explicit StepReader(const Case& input);
  void operator()(const Table& table, Case& input);

 private:
  using Places = std::map<std::string, int>;
  std::map<int, Control> read_changes(const Value& given, StepInput& changed,
                                      const Case& input) const;
  void read_repeat(const Table& table, Case& input);

  Places supports_, loads_, temperatures_, bolts_, rigids_, contacts_, equations_, pores_, steps_;
  std::vector<int> runs_;  ///< of each step so far
};

/// Adds what the steps leave unsaid, once all are read.
void complete_steps(Case& input);
/// After that.
void read_fatigue(const Table& table, Case& input);
void check_combinations(const Case& input);

}  // namespace stickslip::input
