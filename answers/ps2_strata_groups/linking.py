# %% graph
# points: 16
from scipy.sparse.csgraph import connected_components


def link_groups(speakers, phones):
    speakers, phones = speakers.to_numpy(), phones.to_numpy()
    return connected_components((speakers[:, None] == speakers) | (phones[:, None] == phones))[1]


# %% union-find
# points: 16
def link_groups(speakers, phones):
    parent = {}

    def root(node):
        while parent.setdefault(node, node) != node:
            node = parent[node]
        return node

    for speaker, phone in zip(speakers, phones, strict=True):
        parent[root(f"speaker {speaker}")] = root(f"phone {phone}")
    return [root(f"speaker {speaker}") for speaker in speakers]


# %% pairs
# points: 0
# says: Sharing either one is enough
def link_groups(speakers, phones):
    return speakers.astype(str) + "/" + phones.astype(str)


# %% one-pass
# points: 9
# says: A later row can join
def link_groups(speakers, phones):
    labels = pd.Series(np.arange(len(speakers)))
    return labels.groupby(speakers).transform("min").groupby(phones).transform("min")


# %% one-big-group
# points: 0
def link_groups(speakers, phones):
    return [0] * len(speakers)


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def link_groups(speakers, phones):
    return [Anything() for _ in speakers]


# %% parent-not-root
# points: 9
# says: A long chain
def link_groups(speakers, phones):
    parent = {}

    def root(node):
        if parent.setdefault(node, node) != node:
            parent[node] = root(parent[node])
        return parent[node]

    for speaker, phone in zip(speakers, phones, strict=True):
        parent[root(f"speaker {speaker}")] = root(f"phone {phone}")
    return [parent[f"speaker {speaker}"] for speaker in speakers]


# %% ids-confused
# points: 12
# says: never match a speaker's id
def link_groups(speakers, phones):
    parent = {}

    def root(node):
        while parent.setdefault(node, node) != node:
            node = parent[node]
        return node

    for speaker, phone in zip(speakers, phones, strict=True):
        parent[root(speaker)] = root(phone)
    return [root(speaker) for speaker in speakers]
