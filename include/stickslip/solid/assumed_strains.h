#pragma once

#include "stickslip/fem/cell.h"
#include "stickslip/fem/section.h"
#include "stickslip/materials/material.h"

namespace stickslip {

/// The cures of locking, as one constant linear map P from the strains of a cell's displacements to
/// those that its material feels (Simo and Hughes 1986). It leaves a uniform strain as it is.
///
/// First-order quadrilaterals and hexahedra get the enhanced strains that make their elastic energy
/// least: the incompatible modes against locking in bending, and bilinear dilatations against
/// locking near incompressibility (Simo and Rifai 1990; Simo, Armero and Taylor 1993). Against the
/// latter the other cells, and all cells of rubber, have a selective B-bar method.
class AssumedStrains {
 public:
  AssumedStrains(const Cell& cell, const Section& section, const Material& material,
                 const Vector& volumes);

  /// P times each column.
  Dense strains(Dense compatible) const;
  /// Pᵀ times each column: the stresses that do the same work on the compatible strains.
  Dense stresses(Dense felt) const;
  /// What B-bar leaves of a pressure that is proportional to each column, with a row to a point.
  Dense resisted(Dense dilatations) const;
  /// Of a cell with enhanced strains: for each of its directions, the one that stretches it along
  /// that. Where a metal flows, these keep its volume.
  Dense stretches(const Cell& cell) const;

 private:
  Dense modes_;             ///< G: a column for each enhanced strain
  Dense mode_stresses_;     ///< D G
  Dense flexibility_;       ///< the inverse of Gᵀ D G
  Dense relief_;            ///< takes the dilatations at the points to the part that P removes
  Symmetric dilatation_{};  ///< of a unit of each strain, as its mean stress over the bulk modulus
};

}  // namespace stickslip
