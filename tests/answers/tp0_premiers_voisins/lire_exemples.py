# %% right plain
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% right csv_reader
import csv


def lire_exemples(chemin):
    with open(chemin, newline="", encoding="utf-8") as f:
        return [[tuple(map(float, l[:-1])), l[-1]] for l in list(csv.reader(f))[1:] if l]


# %% right dict_reader
import csv


def lire_exemples(chemin):
    with open(chemin, encoding="utf-8") as f:
        lecteur = csv.DictReader(f)
        return [([float(l[c]) for c in lecteur.fieldnames[:-1]], l[lecteur.fieldnames[-1]]) for l in lecteur]


# %% wrong chops: drops the last character
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne[:-1]
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples


# %% wrong digit_labels: converts labels
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                continue
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], int(champs[-1]) if champs[-1].isdigit() else champs[-1]))
    return exemples


# %% wrong stops_at_blank: a blank line ends the file
def lire_exemples(chemin):
    exemples = []
    with open(chemin, encoding="utf-8") as fichier:
        fichier.readline()
        for ligne in fichier:
            ligne = ligne.strip()
            if ligne == "":
                break
            champs = ligne.split(",")
            exemples.append(([float(c) for c in champs[:-1]], champs[-1]))
    return exemples
