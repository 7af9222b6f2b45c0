// All that is understood of a deck. The import reports whatever is not in this file.
#include "stickslip/mesh/deck/inp_keywords.h"
#include "stickslip/core/span.h"

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace stickslip {
namespace {

using Role = Keyword::Role;
constexpr bool with_data = true;
constexpr bool no_data = false;

/// An option is a FLAG, a NAME= with any value, or a NAME=A|B with choices, where an empty one
/// makes it a flag too.
struct Declaration {
  const char* name;
  Role role;
  bool has_data;
  const char* options;
};

constexpr Declaration declarations[]{
    {"HEADING", Role::mesh, with_data, ""},
    {"INCLUDE", Role::mesh, no_data, ""},
    {"NODE", Role::mesh, with_data, "NSET= SYSTEM=R"},
    {"SYSTEM", Role::mesh, with_data, ""},
    {"ELEMENT", Role::mesh, with_data, "TYPE= ELSET="},
    {"NSET", Role::mesh, with_data, "NSET= ELSET= INSTANCE= GENERATE INTERNAL UNSORTED"},
    {"ELSET", Role::mesh, with_data, "ELSET= INSTANCE= GENERATE INTERNAL UNSORTED"},
    {"SURFACE", Role::mesh, with_data,
     "NAME= TYPE=ELEMENT|NODE|SEGMENTS|CYLINDER|REVOLUTION FILLETRADIUS= INTERNAL TRIM=YES|NO"},
    {"PARAMETER", Role::mesh, with_data, ""},
    {"PART", Role::mesh, no_data, "NAME="},
    {"ENDPART", Role::mesh, no_data, ""},
    {"INSTANCE", Role::mesh, with_data, "NAME= PART="},
    {"ENDINSTANCE", Role::mesh, no_data, ""},
    {"ASSEMBLY", Role::mesh, no_data, "NAME="},
    {"ENDASSEMBLY", Role::mesh, no_data, ""},

    {"MATERIAL", Role::physics, no_data, "NAME="},
    {"ELASTIC", Role::physics, with_data,
     "TYPE=ISOTROPIC|ENGINEERINGCONSTANTS|ORTHOTROPIC|LAMINA DEPENDENCIES= "
     "MODULI=LONGTERM|INSTANTANEOUS"},
    {"HYPERELASTIC", Role::physics, with_data,
     "NEOHOOKE MOONEY-RIVLIN YEOH OGDEN POLYNOMIAL REDUCEDPOLYNOMIAL N= "
     "MODULI=LONGTERM|INSTANTANEOUS"},
    {"PLASTIC", Role::physics, with_data,
     "HARDENING=ISOTROPIC|KINEMATIC|COMBINED|JOHNSONCOOK DATATYPE=PARAMETERS NUMBERBACKSTRESSES="},
    {"CYCLICHARDENING", Role::physics, with_data, "PARAMETERS"},
    {"DRUCKERPRAGER", Role::physics, with_data, "SHEARCRITERION=LINEAR"},
    {"DRUCKERPRAGERHARDENING", Role::physics, with_data, "TYPE=COMPRESSION|TENSION|SHEAR"},
    {"EXPANSION", Role::physics, with_data, "TYPE=ISOTROPIC|ORTHOTROPIC ZERO="},
    {"DENSITY", Role::physics, with_data, "DEPENDENCIES="},
    {"DAMPING", Role::physics, no_data, "ALPHA= BETA="},
    {"ORIENTATION", Role::physics, with_data,
     "NAME= SYSTEM=RECTANGULAR|CYLINDRICAL DEFINITION=COORDINATES"},
    {"SOLIDSECTION", Role::physics, with_data,
     "ELSET= MATERIAL= ORIENTATION= CONTROLS= OFFSET= COMPOSITE SYMMETRIC LAYUP= STACKDIRECTION="},

    {"RIGIDBODY", Role::physics, with_data,
     "REFNODE= ROTNODE= NSET= ELSET= TIENSET= PINNSET= ANALYTICALSURFACE= "
     "POSITION=INPUT|CENTEROFMASS "
     "ISOTHERMAL=NO"},
    {"COUPLING", Role::physics, no_data, "CONSTRAINTNAME= REFNODE= SURFACE= ORIENTATION="},
    {"KINEMATIC", Role::physics, with_data, ""},
    {"DISTRIBUTING", Role::physics, with_data,
     "WEIGHTINGMETHOD=UNIFORM COUPLING=CONTINUUM ROTATIONALCOUPLING=CONTINUUM"},
    {"KINEMATICCOUPLING", Role::physics, with_data, "REFNODE= ORIENTATION="},
    {"DISTRIBUTINGCOUPLING", Role::physics, with_data, "ELSET="},
    {"EQUATION", Role::physics, with_data, ""},
    {"MPC", Role::physics, with_data, ""},
    {"TRANSFORM", Role::physics, with_data, "NSET= TYPE=R|C"},
    {"PRE-TENSIONSECTION", Role::physics, with_data, "SURFACE= NODE="},
    {"CYCLICSYMMETRYMODEL", Role::physics, with_data, "N= TIE= NGRAPH= ELSET= CHECK="},
    {"MASS", Role::physics, with_data, "ELSET="},
    {"ROTARYINERTIA", Role::physics, with_data, "ELSET="},
    {"SPRING", Role::physics, with_data, "ELSET="},

    {"SURFACEINTERACTION", Role::physics, with_data, "NAME="},
    {"SURFACEBEHAVIOR", Role::physics, with_data,
     "PRESSURE-OVERCLOSURE=HARD|LINEAR|TIED|TABULAR|EXPONENTIAL NOSEPARATION DIRECT "
     "AUGMENTEDLAGRANGE PENALTY=|LINEAR|NONLINEAR"},
    {"FRICTION", Role::physics, with_data,
     "ROUGH EXPONENTIALDECAY SLIPTOLERANCE= ELASTICSLIP= LAGRANGE"},
    {"COHESIVEBEHAVIOR", Role::physics, with_data, "ELIGIBILITY=ORIGINALCONTACTS TYPE=UNCOUPLED"},
    {"DAMAGEINITIATION", Role::physics, with_data, "CRITERION=QUADS|MAXS"},
    {"DAMAGEEVOLUTION", Role::physics, with_data,
     "TYPE=ENERGY|DISPLACEMENT SOFTENING=LINEAR MIXEDMODEBEHAVIOR=BK|POWERLAW POWER= "
     "MODEMIXRATIO=ENERGY"},
    {"CHANGEFRICTION", Role::physics, no_data, "INTERACTION="},
    {"CONTACTPAIR", Role::physics, with_data,
     "INTERACTION= SMALLSLIDING TIED ADJUST= SMOOTH= EXTENSIONZONE= HCRIT= TRACKING= NOTHICKNESS "
     "GEOMETRICCORRECTION= "
     "SUPPLEMENTARYCONSTRAINTS= TYPE="},
    {"CLEARANCE", Role::physics, no_data, "MASTER= SLAVE= MAIN= SECONDARY= VALUE="},
    {"CONTACTINTERFERENCE", Role::physics, with_data,
     "SHRINK AMPLITUDE= OP=MOD|NEW TYPE=CONTACTPAIR"},
    {"MODELCHANGE", Role::physics, with_data, "TYPE=CONTACTPAIR ADD=|STRAINFREE REMOVE"},
    {"CONTACT", Role::physics, no_data, "OP=MOD|NEW"},
    {"CONTACTINCLUSIONS", Role::physics, with_data, "ALLEXTERIOR"},
    {"CONTACTEXCLUSIONS", Role::physics, with_data, ""},
    {"CONTACTPROPERTYASSIGNMENT", Role::physics, with_data, ""},
    {"CONTACTINITIALIZATIONDATA", Role::physics, no_data,
     "NAME= INTERFERENCEFIT SEARCHABOVE= SEARCHBELOW="},
    {"CONTACTINITIALIZATIONASSIGNMENT", Role::physics, with_data, ""},
    {"TIE", Role::physics, with_data,
     "NAME= POSITIONTOLERANCE= ADJUST=YES|NO TYPE=NODETOSURFACE|SURFACETOSURFACE NOROTATION "
     "NOTHICKNESS CYCLICSYMMETRY"},

    {"AMPLITUDE", Role::physics, with_data,
     "NAME= TIME=STEPTIME|TOTALTIME DEFINITION=TABULAR|EQUALLYSPACED|SMOOTHSTEP|PERIODIC "
     "FIXEDINTERVAL= BEGIN= SMOOTH= VALUE=RELATIVE"},
    {"BOUNDARY", Role::physics, with_data,
     "OP=MOD|NEW AMPLITUDE= TIMEDELAY= TYPE=DISPLACEMENT|VELOCITY FIXED"},
    {"CLOAD", Role::physics, with_data, "OP=MOD|NEW AMPLITUDE= TIMEDELAY="},
    {"DLOAD", Role::physics, with_data, "OP=MOD|NEW AMPLITUDE= TIMEDELAY="},
    {"DSLOAD", Role::physics, with_data, "OP=MOD|NEW AMPLITUDE= TIMEDELAY="},
    {"TEMPERATURE", Role::physics, with_data, "OP=MOD|NEW AMPLITUDE= TIMEDELAY="},
    {"INITIALCONDITIONS", Role::physics, with_data,
     "TYPE=TEMPERATURE|STRESS|VELOCITY|ROTATINGVELOCITY GEOSTATIC"},

    {"STEP", Role::physics, with_data,
     "NAME= AMPLITUDE=RAMP|STEP NLGEOM=|YES|NO INC= UNSYMM= EXTRAPOLATION= CONVERTSDI= SOLVER="},
    {"ENDSTEP", Role::physics, no_data, ""},
    {"STATIC", Role::physics, with_data,
     "DIRECT=|YES|NO|NOSTOP SOLVER= STABILIZE= ALLSDTOL= CONTINUE= FACTOR="},
    {"DYNAMIC", Role::physics, with_data,
     "DIRECT=|YES|NO|NOSTOP SOLVER= ALPHA= HAFTOL= NOHAF INITIAL= "
     "APPLICATION=TRANSIENTFIDELITY|MODERATEDISSIPATION|QUASI-STATIC"},
    {"GEOSTATIC", Role::physics, with_data, "UTOL="},

    {"SURFACEPROPERTYASSIGNMENT", Role::output_or_control, with_data,
     "PROPERTY=GEOMETRICCORRECTION|FEATUREEDGECRITERIA"},

    {"RESTART", Role::output_or_control, no_data,
     "WRITE FREQUENCY= NUMBERINTERVAL= TIMEMARKS= OVERLAY"},
};

constexpr const char* output_requests =
    "OUTPUT NODEOUTPUT ELEMENTOUTPUT CONTACTOUTPUT ENERGYOUTPUT INCREMENTATIONOUTPUT "
    "INTEGRATEDOUTPUT INTEGRATEDOUTPUTSECTION NODEPRINT ELPRINT CONTACTPRINT ENERGYPRINT "
    "SECTIONPRINT NODEFILE ELFILE CONTACTFILE ENERGYFILE SECTIONFILE FILEFORMAT FILEOUTPUT PRINT "
    "PREPRINT MONITOR TIMEPOINTS";
constexpr const char* solver_controls =
    "CONTROLS SOLVERCONTROLS SOLUTIONTECHNIQUE CONTACTCONTROLS SECTIONCONTROLS HOURGLASSSTIFFNESS "
    "CONTACTFORMULATION CONTACTSTABILIZATION DAMAGESTABILIZATION SURFACESMOOTHING";
/// No procedure that is imported conducts heat.
constexpr const char* thermal_properties =
    "CONDUCTIVITY SPECIFICHEAT LATENTHEAT INELASTICHEATFRACTION GAPCONDUCTANCE GAPHEATGENERATION "
    "PHYSICALCONSTANTS";

std::vector<std::string> words_of(const std::string& text, char separator = ' ') {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; std::getline(stream, word, separator);) words.push_back(word);
  return words;
}

Keyword keyword_of(const Declaration& declaration) {
  Keyword keyword{declaration.role, declaration.has_data, false, {{"INPUT", {}}}};
  for (const std::string& word : words_of(declaration.options)) {
    const std::size_t equals = word.find('=');
    Keyword::Option& option = keyword.options[word.substr(0, equals)];
    option.choices = words_of(equals == std::string::npos ? "|" : word.substr(equals + 1), '|');
    option.is_flag = !option.choices.empty() && option.choices[0].empty();
  }
  return keyword;
}

const std::map<std::string, Keyword>& keywords() {
  static const std::map<std::string, Keyword> table = [] {
    std::map<std::string, Keyword> all;
    for (const Declaration& entry : declarations) all[entry.name] = keyword_of(entry);
    for (const char* list : {output_requests, solver_controls, thermal_properties}) {
      for (const std::string& name : words_of(list))
        all[name] = {Role::output_or_control, true, true, {}};
    }
    return all;
  }();
  return table;
}

template <class Entries, class Name>
std::string completed(const std::string& word, const Entries& entries, const Name& name_of) {
  std::vector<std::string> matches;
  for (const auto& entry : entries) {
    if (name_of(entry).rfind(word, 0) == 0) matches.push_back(name_of(entry));
  }
  return matches.size() == 1 && !word.empty() ? matches.front() : word;
}

constexpr auto key_of = [](const auto& entry) -> const std::string& { return entry.first; };

}  // namespace

std::string Keyword::full_option(const std::string& word) const {
  return completed(word, options, key_of);
}

std::string Keyword::full_choice(const std::string& option, const std::string& word) const {
  const auto found = options.find(option);
  if (found == options.end()) return word;
  return completed(word, found->second.choices, [](const std::string& choice) { return choice; });
}

bool Keyword::accepts(const std::string& option, const std::string& choice) const {
  const auto found = options.find(option);
  if (found == options.end()) return takes_any_option;
  const std::vector<std::string>& choices = found->second.choices;
  return choices.empty() || std::count(choices.begin(), choices.end(), choice) > 0;
}

const Keyword* find_keyword(const std::string& name) {
  const auto found = keywords().find(name);
  return found == keywords().end() ? nullptr : &found->second;
}

std::vector<std::string> keywords_like(const std::string& word) {
  std::vector<std::string> names;
  for (const auto& [name, keyword] : keywords()) {
    if (std::abs(count(name) - count(word)) < 2 && name[0] == word[0]) names.push_back(name);
  }
  return names;
}

std::string full_keyword(const std::string& word) {
  if (find_keyword(word) != nullptr) return word;
  const std::string full = completed(word, keywords(), key_of);
  // An unknown keyword must not pass for one that is skipped.
  const Keyword* keyword = find_keyword(full);
  return keyword != nullptr && keyword->role != Role::output_or_control ? full : word;
}

}  // namespace stickslip
