"""Tests of training on progress in place of the reward."""

import os
from unittest import mock

import planoracle
from planoracle import Client, Error, TRLReward
from planoracle.environment import Environment
from planoracle.trl import TRLEnvironment, episode_reward
from test_planoracle import CHEAP, DAY, DEAR, DEAR_REWARD, LAMP, Case, reaching

DEAR_PROGRESS = 0.5 + 0.8 * DEAR_REWARD


class Progress(Case):
    def test_each_reward_function_can_give_it(self) -> None:
        client = self.start()
        reward = TRLReward(client, figure="progress")
        passed, dear, empty = reward([""] * 3, [CHEAP, DEAR, '{"plan": {}}'], task=[LAMP] * 3)
        self.assertEqual((passed, empty, reward.__name__), (1, 0, "planoracle_progress"))
        self.assertAlmostEqual(dear, DEAR_PROGRESS)
        with mock.patch.dict(os.environ, reaching(client)):
            self.assertEqual(planoracle.compute_score("", DEAR, LAMP, figure="progress", as_dict=True), {"score": dear, "acc": 0})

    def test_an_episode_gives_the_chosen_figure(self) -> None:
        client = self.start()
        for chosen, want in (({}, DEAR_REWARD), ({"figure": "progress"}, DEAR_PROGRESS)):
            adapter = TRLEnvironment(client, **chosen)
            adapter.reset(task=LAMP)
            adapter.submit(answer=DEAR)
            self.assertAlmostEqual(episode_reward(environments=[adapter])[0], want)
        with Environment(client, figure="progress") as abandoned:
            abandoned.reset(LAMP)
            self.assertEqual(abandoned.score(), 0)

    def test_an_undecided_grade_has_none(self) -> None:
        limited = self.start("--work-limit", "2")
        reward = TRLReward(limited, figure="progress", undecided="skip")
        self.assertEqual(reward([""], ['{"clarification": {"text": "Why?"}}'], task=[DAY]), [None])

    def test_a_figure_that_is_not_there_is_refused(self) -> None:
        with self.assertRaisesRegex(ValueError, "figure is one of"):
            TRLReward(figure="passed_ratio")
        old = mock.Mock(Client, grade_all=lambda _: [{"verdict": "fail", "reward": 0}])
        with self.assertRaisesRegex(Error, "later release"):
            TRLReward(old, figure="progress")([""], [DEAR], task=[LAMP])
