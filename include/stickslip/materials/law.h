#pragma once

#include <functional>
#include <string>
#include <vector>

#include "stickslip/core/errors.h"
#include "stickslip/materials/axes.h"
#include "stickslip/materials/material.h"

namespace stickslip {

/// A key of `[[material]]`. Of the laws that share one, the first by file name documents it.
struct MaterialKey {
  enum class Type { number, one_or_three, two_directions, numbers, curve, tables };

  const char* name;
  const char* doc;
  double least = -HUGE_VAL;
  bool excludes_least = false;
  Type type = Type::number;
  bool implies_law = false;  ///< giving it chooses this law, where `law` is left out
};

/// The keys of one `[[material]]`. Reading one that is missing or out of range refuses the case.
class MaterialTable {
 public:
  virtual ~MaterialTable() = default;

  virtual bool has(const std::string& key) const = 0;
  virtual bool is_list(const std::string& key) const = 0;
  virtual double number(const std::string& key) const = 0;
  /// A single number counts as a list of one.
  virtual Vector numbers(const std::string& key) const = 0;
  /// Of a list of lists. For a list of tables, each row has their keys in the declared order.
  virtual std::vector<Vector> rows(const std::string& key) const = 0;

  /// There are none if the key has no list of lists.
  virtual std::vector<Axes::Direction> directions(const std::string& key) const = 0;
  /// For a refusal that has to wait for the mesh.
  virtual Origin origin(const std::string& key) const = 0;
  /// The message is the key's file, line and name, followed by `reason`.
  [[noreturn]] virtual void refuse(const std::string& key, const std::string& reason) const = 0;
  /// The same with the line of one item of a list.
  [[noreturn]] virtual void refuse_item(const std::string& key, int item,
                                        const std::string& reason) const = 0;
};

/// One file in src/materials/laws/.
struct MaterialLaw {
  const char* name = nullptr;  ///< the value of `law` that chooses it
  std::vector<MaterialKey> keys;
  std::shared_ptr<const Material> (*make)(const MaterialTable& table) = nullptr;
};

/// Those of all the files, by file name. NAME.cpp defines `MaterialLaw NAME_material()`.
const std::vector<MaterialLaw>& material_laws();

// Keys that several laws share.
constexpr MaterialKey young_key{"young",
                                "Young's modulus, or an orthotropic material's [E1, E2, E3].", 0,
                                true, MaterialKey::Type::one_or_three};
constexpr MaterialKey poisson_key{
    "poisson",
    "Poisson's ratio, between -1 and 0.5. Orthotropic: [n12, n13, n23], with n12 = -ε2/ε1 under a "
    "stress along 1.",
    -HUGE_VAL, false, MaterialKey::Type::one_or_three};

constexpr MaterialKey bulk_key{"bulk", "The bulk modulus.", 0, true};

/// Reads `young` and `poisson`, for an isotropic law.
ElasticConstants read_isotropy(const MaterialTable& table);

/// Reads `bulk`, for a rubber with this shear modulus.
double read_bulk(const MaterialTable& table, double shear);

}  // namespace stickslip
