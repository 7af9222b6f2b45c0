#pragma once

#include "importer.h"

namespace stickslip {

/// An analytical surface as a rigid's profile.
struct ImportedProfile {
  Draft::Keys keys;
  Vec3 at;  ///< the place nearest to the reference point that a case allows
};

ImportedProfile import_profile(Importer& importer, const Importer::Placed& surface,
                               const Vec3& reference);

}  // namespace stickslip
