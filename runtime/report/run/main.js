const facts = [
  data.device,
  data.strategy ? `${data.strategy} strategy` : 'tuner only',
  counted(data.calls.length, 'call'),
  counted(candidates.length, 'candidate'),
];
document.body.append(html(
    'main', {}, pageHeader('run report', data.task, data.description, facts), answerCard(),
    div('pair', progressCard(), rooflineCard()), familyCard(), rejectionsCard(), spendingCard(),
    candidatesCard()));
