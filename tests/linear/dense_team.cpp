#include "stickslip/linear/dense_team.h"

#include <boost/test/unit_test.hpp>
#include <numeric>

#include "stickslip/core/errors.h"

using namespace stickslip;

BOOST_AUTO_TEST_CASE(threads_meet_before_any_goes_on, *boost::unit_test::label("parallel")) {
  DenseTeam team(Comm::world());
  team.lead(true, [&] {
    BOOST_TEST(team.size() <= Comm::world().size());
    std::vector<int> rounds(team.size());
    std::atomic<int> misses = 0;
    team.share([&](int thread) {
      for (int round = 1; round <= 50; ++round) {
        rounds[thread] = round;
        team.meet();
        misses += std::accumulate(rounds.begin(), rounds.end(), 0) - round * team.size();
        team.meet();
      }
    });
    BOOST_TEST(misses == 0);
  });
  BOOST_TEST(team.size() == 1);
}

BOOST_AUTO_TEST_CASE(the_error_of_one_thread_reaches_all_ranks,
                     *boost::unit_test::label("parallel")) {
  DenseTeam team(Comm::world());
  const auto fail = [&](int thread) {
    if (thread + 1 == team.size()) throw std::bad_alloc();
    team.meet();
  };
  BOOST_CHECK_THROW(team.lead(true, [&] { team.share(fail); }), SystemError);
}
