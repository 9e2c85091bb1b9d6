"""What the student and the teacher are told when code ends its sandbox."""

from .result import Note

LOSSES = {
    "time": Note("Le temps de calcul permis est dépassé : y a-t-il une boucle sans fin ?", "ran out of time"),
    "sleep": Note("Le code attend trop longtemps sans rien calculer.", "slept past its limit"),
    "notebook": Note(
        "Le notebook a épuisé son temps de calcul avant cette cellule.", "was not reached in time"
    ),
    "skipped": Note("Cette cellule n'est pas exécutée.", "is tagged skip-execution"),
    "memory": Note(
        "La mémoire permise est épuisée : une liste ou un tableau grandit-il sans limite ?",
        "ran out of memory",
    ),
    "disk": Note("Le code écrit trop de données sur le disque.", "wrote too much to disk"),
    "threads": Note("Le code lance trop de fils d'exécution.", "started too many threads"),
    "reply": Note("Le code renvoie des résultats démesurés.", "returned too much data"),
    "died": Note("Le code a arrêté brutalement l'interpréteur Python.", "ended its interpreter"),
    "garbled": Note("Le code a brouillé l'échange avec le correcteur.", "wrote on the grader's channel"),
}
