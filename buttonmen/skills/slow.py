from buttonmen.skills.skill import Skill

SLOW = Skill("w", "Slow", "Ignored for initiative.", counts_for_initiative=False)
